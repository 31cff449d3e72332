// Your Flip 7 bot. Change choose. question.go says what a Question holds.
package main

// choose returns Hit or Stay on a turn, and a seat when an action card needs a target.
func choose(question *Question) Move {
	if question.Type == "target" {
		return question.Legal[0]
	}
	me := question.Players[question.You]
	repeats := 0
	for _, number := range me.Numbers {
		repeats += question.Deck.Counts[number]
	}
	if me.SecondChance || float64(repeats)/float64(question.Deck.Size) < 0.25 {
		return Hit
	}
	return Stay
}

func main() {
	play(choose)
}
