package profanity_test

import (
	"fmt"
	"log"

	"github.com/latchkey/latchkey/world/profanity"
)

func ExampleFilter_Mask() {
	filter, err := profanity.New(profanity.Options{
		Words:      []string{"noob"},
		Exceptions: []string{"hoe"}, // a tool, in this game
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(filter.Mask("SH1T assault course, Base 455"))
	fmt.Println(filter.Mask("No n<b>00</b>bs! Hoes for sale"))
	// Output:
	// **** assault course, Base 455
	// No *<b>**</b>**! Hoes for sale
}
