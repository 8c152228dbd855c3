package geom

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/latchkey/latchkey/components"
)

// site lays a scene out in a frame of any yaw, rounding as a level's author must.
type site struct {
	origin vec
	yaw    angle
}

func (d dice) site() site { return site{d.offset(MaxCoordinate / 2), d.yaw()} }

func (s site) at(x, z length) vec { return s.origin.Add(Rotate(v(x, 0, z), s.yaw)) }

func (s site) local(p vec) vec { return Rotate(p.Sub(s.origin), -s.yaw) }

func (s site) wall(x, z length, size vec) Solid { return wall(s.at(x, z), s.yaw, size) }

// fence is 30 m of wall with its face at z = 0, in 2 m panels that may overlap.
func (s site) fence(overlap length) (panels everything) {
	for x := length(-4000); x < 26000; x += 2000 {
		panels = append(panels, s.wall(x, 100, v(2000+overlap, 2400, 200)))
	}
	return panels
}

// room is 4 m square inside, with walls that meet at its corners.
func (s site) room(thickness length) everything {
	out := 2000 + thickness/2
	return everything{
		s.wall(0, out, v(4400, 3000, thickness)), s.wall(0, -out, v(4400, 3000, thickness)),
		s.wall(out, 0, v(thickness, 3000, 4400)), s.wall(-out, 0, v(thickness, 3000, 4400)),
	}
}

// leaning returns a person or a cart that has walked up to the fence.
func (d dice) leaning(s site, fence everything) Body {
	start := s.at(0, -1000)
	body := oneOf(d, person(start), cart(start, s.yaw), cart(start, d.yaw()))
	body.At = Slide(body, s.at(0, 0), fence)
	return body
}

func TestWalkingAlongSeamsNeitherSticksNorJitters(t *testing.T) {
	cases(150**effort, func(d dice) {
		s := d.site()
		fence := s.fence(oneOf[length](d, 0, 0, 300))
		body := d.leaning(s, fence)
		stride := oneOf(d, v(80, 0, 1), v(79, 0, 10), v(57, 0, 57), v(30, 0, 74))
		first := s.local(body.At)
		for range 150 {
			before := body
			body.At = Slide(body, body.At.Add(Rotate(stride, s.yaw)), fence)
			inputs := []any{s, before, stride}
			require.InDelta(t, int(stride.X), int(s.local(body.At).X-s.local(before.At).X), 9, "%#v", inputs)
			require.InDelta(t, int(first.Z), int(s.local(body.At).Z), 5, "%#v", inputs)
		}
	})
}

func TestOneLongSlideCrossesSeams(t *testing.T) {
	cases(1000**effort, func(d dice) {
		s := d.site()
		fence := s.fence(oneOf[length](d, 0, 300))
		body := d.leaning(s, fence)
		end := s.local(Slide(body, s.at(20000, d.upTo(5000)), fence))
		require.InDelta(t, 20000, int(end.X), 20, "%#v %#v", s, body)
		require.InDelta(t, int(s.local(body.At).Z), int(end.Z), 6, "%#v %#v", s, body)
	})
}

func TestPushingIntoACornerComesToRest(t *testing.T) {
	cases(500**effort, func(d dice) {
		s := d.site()
		room, target := s.room(200), s.at(3000+d.upTo(2000), 3000+d.upTo(2000))
		body := oneOf(d, person(s.origin), cart(s.origin, s.yaw))
		body.At = Slide(body, target, room)
		require.Negative(t, CompareDistance(body.At, s.at(1600, 1600), 10), "%#v %#v", s, body)
		for range 5 {
			body.At = Slide(body, target, room)
		}
		require.Equal(t, body.At, Slide(body, target, room))
	})
}

func TestNobodyWorksTheirWayOutOfARoom(t *testing.T) {
	cases(100**effort, func(d dice) {
		s := d.site()
		room := s.room(oneOf[length](d, 1, 10, 200))
		radius := oneOf[length](d, 1, 10, 400)
		// The body starts part way into a wall, with its centre still in the room.
		body := Body{At: s.at(d.within(1000), 1998-d.upTo(radius)), Size: v(2*radius, 2000, 2*radius), Yaw: d.yaw(), Radius: oneOf(d, 0, radius)}
		start := body
		for range 300 {
			reach := oneOf[length](d, 2, 80, 5000, 10_000_000)
			body.At = Slide(body, body.At.Add(v(d.within(reach), 0, d.within(reach))), room)
			at := s.local(body.At)
			require.LessOrEqual(t, max(at.X, -at.X, at.Z, -at.Z), length(2001), "%#v %#v", s, start)
		}
	})
}

func TestWalkingFindsAGapExactlyOnesWidth(t *testing.T) {
	for quarters := range angle(4) {
		s := site{yaw: quarters * components.QuarterTurn}
		jambs := everything{s.wall(-1400, 0, v(2000, 2400, 200)), s.wall(1400, 0, v(2000, 2400, 200))}
		for x := length(-300); x <= 300; x += 7 {
			body := person(s.at(x, -1000))
			for range 60 {
				body.At = Slide(body, body.At.Add(s.at(0, 80)), jambs)
			}
			require.Greater(t, s.local(body.At).Z, length(1000), "from x = %d, stuck at %v", x, s.local(body.At))
		}
	}
}
