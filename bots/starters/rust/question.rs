//! The whole public position, and what is asked about it.
#![allow(dead_code)] // The fields are here for strategies still to be written.

use crate::json::Json;

#[derive(Clone, Debug)]
pub struct Question {
    pub id: u64,
    pub game: u64,
    pub you: usize,
    /// The card that needs a target, or `None` on a turn.
    pub card: Option<Action>,
    /// The harmless default comes first.
    pub legal: Vec<Move>,
    pub time_ms: u64,
    /// How many further questions are on their way.
    pub more: usize,
    /// Seed any randomness with it, and a run repeats exactly.
    pub rand: u32,
    /// The rule set: revised, or else classic.
    pub is_revised: bool,
    pub target: i32,
    pub round: u32,
    pub dealer: usize,
    /// Whether the round's first cards are still being dealt.
    pub is_dealing: bool,
    /// Whose deal slot or turn is being played out.
    pub turn: usize,
    /// Innermost first.
    pub pending: Vec<FlipThree>,
    /// The names of the cards on the table but in no hand.
    pub spent: Vec<String>,
    pub players: Vec<Player>,
    pub deck: Pile,
    pub discard: Pile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Stay,
    Hit,
    Seat(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Freeze,
    FlipThree,
    SecondChance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Active,
    Stayed,
    Frozen,
    Busted,
}

#[derive(Clone, Debug)]
pub struct Player {
    /// Banked in earlier rounds.
    pub total: i32,
    /// What the hand scores now.
    pub points: i32,
    pub status: Status,
    pub numbers: Vec<usize>,
    pub plus: Vec<i32>,
    pub x2: bool,
    pub second_chance: bool,
    pub forfeited: bool,
}

/// What a pile holds. Its order is never known.
#[derive(Clone, Debug)]
pub struct Pile {
    pub size: usize,
    /// How many it holds of each number, 0 to 12.
    pub counts: Vec<usize>,
    pub plus: Vec<i32>,
    pub x2: usize,
    pub freeze: usize,
    pub flip_three: usize,
    pub second_chance: usize,
}

/// One that is not finished yet.
#[derive(Clone, Debug)]
pub struct FlipThree {
    pub seat: usize,
    /// Still to make.
    pub draws: usize,
    /// Set aside, and still to play.
    pub cards: Vec<Action>,
}

impl Question {
    pub fn read(json: &Json) -> Option<Self> {
        Some(Question {
            id: json.get("id").scalar()?,
            game: json.get("game").scalar()?,
            you: json.get("you").scalar()?,
            card: read_action(json.get("card")),
            legal: json.get("legal").list(read_move)?,
            time_ms: json.get("time_ms").scalar()?,
            more: json.get("more").scalar()?,
            rand: json.get("rand").scalar()?,
            is_revised: json.get("rules").get("set").text()? == "revised",
            target: json.get("rules").get("target").scalar()?,
            round: json.get("round").scalar()?,
            dealer: json.get("dealer").scalar()?,
            is_dealing: json.get("phase").text()? == "deal",
            turn: json.get("turn").scalar()?,
            pending: json.get("pending").list(read_flip_three)?,
            spent: json.get("spent").list(|card| Some(card.text()?.into()))?,
            players: json.get("players").list(read_player)?,
            deck: read_pile(json.get("deck"))?,
            discard: read_pile(json.get("discard"))?,
        })
    }
}

fn read_move(json: &Json) -> Option<Move> {
    match json.text() {
        Some("stay") => Some(Move::Stay),
        Some("hit") => Some(Move::Hit),
        _ => json.scalar().map(Move::Seat),
    }
}

fn read_action(json: &Json) -> Option<Action> {
    match json.text()? {
        "freeze" => Some(Action::Freeze),
        "flip_three" => Some(Action::FlipThree),
        "second_chance" => Some(Action::SecondChance),
        _ => None,
    }
}

fn read_status(json: &Json) -> Option<Status> {
    match json.text()? {
        "active" => Some(Status::Active),
        "stayed" => Some(Status::Stayed),
        "frozen" => Some(Status::Frozen),
        "busted" => Some(Status::Busted),
        _ => None,
    }
}

fn read_player(json: &Json) -> Option<Player> {
    Some(Player {
        total: json.get("total").scalar()?,
        points: json.get("points").scalar()?,
        status: read_status(json.get("status"))?,
        numbers: json.get("numbers").list(Json::scalar)?,
        plus: json.get("plus").list(Json::scalar)?,
        x2: json.get("x2").scalar()?,
        second_chance: json.get("second_chance").scalar()?,
        forfeited: json.get("forfeited").scalar()?,
    })
}

fn read_pile(json: &Json) -> Option<Pile> {
    Some(Pile {
        size: json.get("size").scalar()?,
        counts: json.get("counts").list(Json::scalar)?,
        plus: json.get("plus").list(Json::scalar)?,
        x2: json.get("x2").scalar()?,
        freeze: json.get("freeze").scalar()?,
        flip_three: json.get("flip_three").scalar()?,
        second_chance: json.get("second_chance").scalar()?,
    })
}

fn read_flip_three(json: &Json) -> Option<FlipThree> {
    Some(FlipThree {
        seat: json.get("seat").scalar()?,
        draws: json.get("draws").scalar()?,
        cards: json.get("cards").list(read_action)?,
    })
}
