//! Your Flip 7 bot. Change `choose`. question.rs says what a `Question` holds.

mod json;
mod plumbing;
mod question;

use question::{Move, Question};

/// Returns `Hit` or `Stay` on a turn, and a `Seat` when an action card needs a target.
fn choose(question: &Question) -> Move {
    if question.card.is_some() {
        return question.legal[0];
    }
    let me = &question.players[question.you];
    let repeats: usize = me.numbers.iter().map(|&n| question.deck.counts[n]).sum();
    if me.second_chance || (repeats as f64 / question.deck.size as f64) < 0.25 {
        Move::Hit
    } else {
        Move::Stay
    }
}

fn main() -> std::io::Result<()> {
    plumbing::play(choose)
}
