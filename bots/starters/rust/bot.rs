//! Your Flip 7 bot. Change `choose`. It plays both games. question.rs says what a `Question` holds.

mod json;
mod plumbing;
mod question;

use question::{Card, Move, Question};

/// Returns one of `question.legal`: `Hit` or `Stay`, a `Seat` or, in the sequel, a `Pick`.
fn choose(question: &Question) -> Move {
    if question.card.is_some() {
        let moves = question.legal.iter().copied();
        let best = moves.min_by_key(|&target| -appeal(question, target));
        best.expect("a question has legal moves")
    } else if bust_chance(question) < 0.25 {
        Move::Hit
    } else {
        Move::Stay
    }
}

fn bust_chance(question: &Question) -> f64 {
    let me = &question.players[question.you];
    if me.second_chance {
        return 0.0;
    }
    let mut repeats: usize = me.numbers.iter().map(|&n| question.deck.counts[n]).sum();
    if me.lucky_13 {
        repeats -= question.deck.counts[13]; // It may lie beside a plain 13.
    }
    repeats as f64 / question.deck.size as f64
}

/// For a Swap, Steal or Discard: go for a rival's best card, or be rid of your own worst.
/// Seats are all alike to it, so the first is taken.
fn appeal(question: &Question, target: Move) -> i32 {
    let (seat, worth) = match target {
        Move::Pick(seat, Card::Number(0)) => (seat, -20),
        Move::Pick(seat, Card::Number(value)) => (seat, value as i32),
        Move::Pick(seat, Card::Lucky13) => (seat, 13),
        Move::Pick(seat, Card::Minus(value)) => (seat, -value),
        Move::Pick(seat, _) => (seat, -10),
        _ => return 0,
    };
    let mine = &question.players[question.you].numbers;
    if seat == question.you {
        question.picked.map_or(0, |_| 100) - worth
    } else if question.card != Some(Card::Discard) && mine.iter().any(|&n| n as i32 == worth) {
        -100 // It would bust us.
    } else {
        worth
    }
}

fn main() -> std::io::Result<()> {
    plumbing::play(choose)
}
