package geom

import (
	"math"
	"math/bits"
)

// ratio is a fraction of a step, from 0 to 1. The denominator is positive.
type ratio struct{ num, den int64 }

func (r ratio) less(other ratio) bool {
	hi, lo := bits.Mul64(uint64(r.num), uint64(other.den))
	otherHi, otherLo := bits.Mul64(uint64(other.num), uint64(r.den))
	return hi < otherHi || hi == otherHi && lo < otherLo
}

// mulDiv returns a×b/by rounded toward zero, for a positive divisor and a result that fits.
func mulDiv(a, b, by int64) int64 {
	hi, lo := bits.Mul64(uint64(abs(a)), uint64(abs(b)))
	quotient, _ := bits.Div64(hi, lo, uint64(by))
	if a^b < 0 {
		return -int64(quotient)
	}
	return int64(quotient)
}

// signedProduct returns a×b in 128-bit two's complement.
func signedProduct(a, b int64) (hi, lo uint64) {
	hi, lo = bits.Mul64(uint64(a), uint64(b))
	return hi - uint64(a>>63&b) - uint64(b>>63&a), lo
}

// positiveDot reports whether a×b + c×d is above zero, for factors below 2^63.
func positiveDot(a, b, c, d int64) bool {
	hi, lo := signedProduct(a, b)
	otherHi, otherLo := signedProduct(-c, d)
	return int64(hi) > int64(otherHi) || hi == otherHi && lo > otherLo
}

// wide is a 256-bit integer in two's complement, least word first.
type wide [4]uint64

// products returns a×b + c×d, for factors below 2^63.
func products(a, b, c, d int64) wide {
	hi, lo := signedProduct(a, b)
	otherHi, otherLo := signedProduct(c, d)
	lo, carry := bits.Add64(lo, otherLo, 0)
	return extended(hi+otherHi+carry, lo)
}

func product(a, b int64) wide { return extended(signedProduct(a, b)) }

func extended(hi, lo uint64) wide {
	sign := uint64(int64(hi) >> 63)
	return wide{lo, hi, sign, sign}
}

func (w wide) negative() bool { return int64(w[3]) < 0 }

func (w wide) less(other wide) bool { return w.sub(other).negative() }

func (w wide) sub(other wide) wide {
	var borrow uint64
	for i := range w {
		w[i], borrow = bits.Sub64(w[i], other[i], borrow)
	}
	return w
}

// narrow reports whether w fits an int64.
func (w *wide) narrow() bool {
	sign := uint64(int64(w[0]) >> 63)
	return w[1] == sign && w[2] == sign && w[3] == sign
}

func (w wide) mul(other wide) (result wide) {
	if w.narrow() && other.narrow() {
		return product(int64(w[0]), int64(other[0]))
	}
	for i := range w {
		var carry uint64
		for j := range len(w) - i {
			hi, lo := bits.Mul64(w[i], other[j])
			lo, first := bits.Add64(lo, carry, 0)
			sum, second := bits.Add64(result[i+j], lo, 0)
			result[i+j], carry = sum, hi+first+second
		}
	}
	return result
}

func (w wide) squared() wide { return w.mul(w) }

// divCeil rounds w/by up, for a positive divisor and a result that fits.
func (w wide) divCeil(by int64) int64 {
	if w.negative() {
		w = wide{}.sub(w)
		quotient, _ := bits.Div64(w[1], w[0], uint64(by))
		return -int64(quotient)
	}
	quotient, rest := bits.Div64(w[1], w[0], uint64(by))
	return int64(quotient + min(rest, 1))
}

// float returns the leading 53 bits of a w that is not negative. It truncates
// by itself, which leaves the CPU nothing to round.
func (w wide) float() float64 {
	top := len(w) - 1
	for top > 0 && w[top] == 0 {
		top--
	}
	zeros := bits.LeadingZeros64(w[top])
	leading := w[top] << zeros
	if top > 0 {
		leading |= w[top-1] >> (64 - zeros)
	}
	scale := math.Float64frombits(uint64(1023+64*top-zeros+11) << 52) // a power of two, so the product is exact
	return float64(int64(leading>>11)) * scale
}
