//! Talks to the referee: a JSON object a line, on standard input and output. You need not change
//! this. Print your own notes with `eprintln!`, which goes to the bot's log.

use crate::json::Json;
use crate::question::{Move, Question};
use std::io::{self, BufRead, BufWriter, Write};

const GAMES_AT_ONCE: usize = 256;

/// Answers each question with `choose`. Many games take turns, so keep nothing between calls.
pub fn play(mut choose: impl FnMut(&Question) -> Move) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout());
    for line in io::stdin().lock().lines() {
        let line = line?;
        let message = Json::parse(&line).expect("the referee writes JSON");
        match message.get("type").text() {
            Some("hello") => {
                writeln!(output, r#"{{"type":"ready","games":{GAMES_AT_ONCE}}}"#)?;
                output.flush()?;
            }
            Some("turn" | "target") => {
                let question = Question::read(&message).expect("a question has all its fields");
                let answer = match choose(&question) {
                    Move::Stay => r#""stay""#.to_string(),
                    Move::Hit => r#""hit""#.to_string(),
                    Move::Seat(seat) => seat.to_string(),
                    Move::Pick(seat, card) => format!(r#""{seat}:{}""#, card.name()),
                };
                writeln!(output, r#"{{"id":{},"move":{answer}}}"#, question.id)?;
                if question.more == 0 {
                    output.flush()?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}
