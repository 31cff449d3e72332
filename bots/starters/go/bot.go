// Your Flip 7 bot. Change choose. It plays both games. question.go says what a Question holds.
package main

import "strconv"

// choose returns one of question.Legal: Hit or Stay, a seat or, in the sequel, a card.
func choose(question *Question) Move {
	if question.Type == "turn" {
		if bustChance(question) < 0.25 {
			return Hit
		}
		return Stay
	}
	best := question.Legal[0]
	for _, move := range question.Legal {
		if question.Pick == "card" && appeal(question, move) > appeal(question, best) {
			best = move
		}
	}
	return best
}

func bustChance(question *Question) float64 {
	me := question.Players[question.You]
	if me.SecondChance {
		return 0
	}
	repeats := 0
	for _, number := range me.Numbers {
		repeats += question.Deck.Counts[number]
	}
	if me.Lucky13 { // It may lie beside a plain 13.
		repeats -= question.Deck.Counts[13]
	}
	return float64(repeats) / float64(question.Deck.Size)
}

var specialWorth = map[string]int{"0": -20, "half": -10, "unlucky_7": -10, "lucky_13": 13}

// appeal is for a Swap, Steal or Discard: go for a rival's best card, or be rid of your own worst.
func appeal(question *Question, move Move) int {
	worth, isSpecial := specialWorth[move.Card]
	if !isSpecial {
		worth, _ = strconv.Atoi(move.Card)
	}
	if move.Seat == question.You {
		if question.Picked != nil {
			return 100 - worth
		}
		return -worth
	}
	for _, number := range question.Players[question.You].Numbers {
		if number == worth && question.Card != "discard" {
			return -100 // It would bust us.
		}
	}
	return worth
}

func main() {
	play(choose)
}
