package main

import (
	"encoding/json"
	"fmt"
)

// Move is Stay, Hit, a seat or, in the sequel, one of a seat's cards.
type Move struct {
	Seat int
	Card string // Empty unless a card is picked.
}

// The two answers on a turn.
var (
	Stay = Move{Seat: -1}
	Hit  = Move{Seat: -2}
)

// Question is the whole public position, and what is asked about it.
type Question struct {
	Type    string // "turn" or "target".
	ID      int64
	Game    int64
	You     int
	Card    string // What a "target" question is about, such as "freeze" or "swap".
	Pick    string // In the sequel, whether a "target" question asks for a "seat" or a "card".
	Picked  *Move  // In a Swap's second question, the first move.
	Legal   []Move // A fair default comes first.
	TimeMs  int64  `json:"time_ms"`
	More    int    // How many further questions are on their way.
	Rand    int64  // Seed any randomness with it, and a run repeats exactly.
	Rules   Rules
	Round   int
	Dealer  int
	Phase   string    // "deal" or "play".
	Turn    int       // Whose deal slot or turn is being played out.
	Pending []Pending // Innermost first.
	Spent   []string  // Cards on the table but in no hand.
	Players []Player
	Deck    Pile
	Discard Pile
}

// Rules says which game is being played.
type Rules struct {
	Set    string // "classic" or "revised"; or, in the sequel, "vengeance" or "brutal".
	Target int
}

// Pending is an unfinished Flip Three, Flip Four or Just One More.
type Pending struct {
	Seat  int
	Card  string   // In the sequel, "flip_four" or "just_one_more".
	Draws int      // Still to make.
	Cards []string // Set aside, still to play.
}

// Player is one seat at the table.
type Player struct {
	Total     int    // Banked in earlier rounds.
	Points    int    // What the hand scores now.
	Status    string // "active", "stayed", "frozen" or "busted".
	Numbers   []int
	Forfeited bool

	// In the first game.
	Plus         []int
	X2           bool
	SecondChance bool `json:"second_chance"`

	// In the sequel. The two special numbers are among Numbers too.
	Minus    []int
	Half     bool
	Unlucky7 bool `json:"unlucky_7"`
	Lucky13  bool `json:"lucky_13"`
}

// Pile is what a pile holds. Its order is never known.
type Pile struct {
	Size   int
	Counts []int // How many it holds of each plain number.

	// In the first game.
	Plus         []int
	X2           int
	Freeze       int
	FlipThree    int `json:"flip_three"`
	SecondChance int `json:"second_chance"`

	// In the sequel.
	Minus       []int
	Half        int
	Unlucky7    int `json:"unlucky_7"`
	Lucky13     int `json:"lucky_13"`
	JustOneMore int `json:"just_one_more"`
	FlipFour    int `json:"flip_four"`
	Swap        int
	Steal       int
	Discard     int
}

// MarshalJSON writes a move as the protocol wants it.
func (move Move) MarshalJSON() ([]byte, error) {
	switch move {
	case Stay:
		return json.Marshal("stay")
	case Hit:
		return json.Marshal("hit")
	}
	if move.Card != "" {
		return json.Marshal(fmt.Sprintf("%d:%s", move.Seat, move.Card))
	}
	return json.Marshal(move.Seat)
}

// UnmarshalJSON reads "stay", "hit", a seat, or a card such as "2:lucky_13".
func (move *Move) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case `"stay"`:
		*move = Stay
	case `"hit"`:
		*move = Hit
	default:
		var word string
		if json.Unmarshal(text, &word) != nil {
			return json.Unmarshal(text, &move.Seat)
		}
		_, err := fmt.Sscanf(word, "%d:%s", &move.Seat, &move.Card)
		return err
	}
	return nil
}
