package main

import "encoding/json"

// Move is a seat's number, Stay or Hit.
type Move int

// The two answers on a turn.
const (
	Stay Move = -1
	Hit  Move = -2
)

// Question is the whole public position, and what is asked about it.
type Question struct {
	Type    string // "turn" or "target".
	ID      int64
	Game    int64
	You     int
	Card    string // What a "target" question is about: "freeze", "flip_three" or "second_chance".
	Legal   []Move // The harmless default comes first.
	TimeMs  int64  `json:"time_ms"`
	More    int    // How many further questions are on their way.
	Rand    int64  // Seed any randomness with it, and a run repeats exactly.
	Rules   Rules
	Round   int
	Dealer  int
	Phase   string      // "deal" or "play".
	Turn    int         // Whose deal slot or turn is being played out.
	Pending []FlipThree // Innermost first.
	Spent   []string    // Cards on the table but in no hand.
	Players []Player
	Deck    Pile
	Discard Pile
}

// Rules says which game is being played.
type Rules struct {
	Set    string // "classic" or "revised".
	Target int
}

// FlipThree is one that is not finished yet.
type FlipThree struct {
	Seat  int
	Draws int      // Still to make.
	Cards []string // Action cards set aside, still to play.
}

// Player is one seat at the table.
type Player struct {
	Total        int    // Banked in earlier rounds.
	Points       int    // What the hand scores now.
	Status       string // "active", "stayed", "frozen" or "busted".
	Numbers      []int
	Plus         []int
	X2           bool
	SecondChance bool `json:"second_chance"`
	Forfeited    bool
}

// Pile is what a pile holds. Its order is never known.
type Pile struct {
	Size         int
	Counts       [13]int // How many it holds of each number.
	Plus         []int
	X2           int
	Freeze       int
	FlipThree    int `json:"flip_three"`
	SecondChance int `json:"second_chance"`
}

// MarshalJSON writes a move as the protocol wants it.
func (move Move) MarshalJSON() ([]byte, error) {
	switch move {
	case Stay:
		return json.Marshal("stay")
	case Hit:
		return json.Marshal("hit")
	}
	return json.Marshal(int(move))
}

// UnmarshalJSON reads "stay", "hit" or a seat.
func (move *Move) UnmarshalJSON(text []byte) error {
	switch string(text) {
	case `"stay"`:
		*move = Stay
	case `"hit"`:
		*move = Hit
	default:
		return json.Unmarshal(text, (*int)(move))
	}
	return nil
}
