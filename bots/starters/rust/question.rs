//! The whole public position, and what is asked about it. No hand or pile holds any of the
//! other game's cards.
#![allow(dead_code)] // The fields are here for strategies still to be written.

use crate::json::Json;

#[derive(Clone, Debug)]
pub struct Question {
    pub id: u64,
    pub game: u64,
    pub you: usize,
    /// The card that needs a target, or `None` on a turn.
    pub card: Option<Card>,
    /// In a Swap's second question, the first move.
    pub picked: Option<Move>,
    /// A fair default comes first.
    pub legal: Vec<Move>,
    pub time_ms: u64,
    /// How many further questions are on their way.
    pub more: usize,
    /// Seed any randomness with it, and a run repeats exactly.
    pub rand: u32,
    pub rules: Rules,
    pub target: i32,
    pub round: u32,
    pub dealer: usize,
    /// Whether the round's first cards are still being dealt.
    pub is_dealing: bool,
    /// Whose deal slot or turn is being played out.
    pub turn: usize,
    /// Innermost first.
    pub pending: Vec<Pending>,
    /// The cards on the table but in no hand.
    pub spent: Vec<Card>,
    pub players: Vec<Player>,
    pub deck: Pile,
    pub discard: Pile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Stay,
    Hit,
    Seat(usize),
    /// In the sequel, one of a seat's cards.
    Pick(usize, Card),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    Classic,
    Revised,
    Vengeance,
    Brutal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    Number(usize),
    Plus(i32),
    X2,
    Freeze,
    FlipThree,
    SecondChance,
    Unlucky7,
    Lucky13,
    Minus(i32),
    Half,
    JustOneMore,
    FlipFour,
    Swap,
    Steal,
    Discard,
    /// No card, but brutal's choice after a Flip 7.
    Bonus,
}

const CARD_NAMES: [(Card, &str); 13] = [
    (Card::X2, "x2"),
    (Card::Freeze, "freeze"),
    (Card::FlipThree, "flip_three"),
    (Card::SecondChance, "second_chance"),
    (Card::Unlucky7, "unlucky_7"),
    (Card::Lucky13, "lucky_13"),
    (Card::Half, "half"),
    (Card::JustOneMore, "just_one_more"),
    (Card::FlipFour, "flip_four"),
    (Card::Swap, "swap"),
    (Card::Steal, "steal"),
    (Card::Discard, "discard"),
    (Card::Bonus, "bonus"),
];

impl Card {
    /// As the protocol writes it.
    pub fn name(self) -> String {
        match self {
            Card::Number(value) => value.to_string(),
            Card::Plus(value) => format!("+{value}"),
            Card::Minus(value) => format!("-{value}"),
            _ => {
                let named = CARD_NAMES.iter().find(|entry| entry.0 == self);
                named.expect("every other card is listed").1.into()
            }
        }
    }

    fn from_name(name: &str) -> Option<Self> {
        if let Some(value) = name.strip_prefix('+') {
            value.parse().ok().map(Card::Plus)
        } else if let Some(value) = name.strip_prefix('-') {
            value.parse().ok().map(Card::Minus)
        } else if let Some(entry) = CARD_NAMES.iter().find(|entry| entry.1 == name) {
            Some(entry.0)
        } else {
            name.parse().ok().map(Card::Number)
        }
    }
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
    /// The sequel's two special numbers are among these.
    pub numbers: Vec<usize>,
    pub plus: Vec<i32>,
    pub x2: bool,
    pub second_chance: bool,
    pub minus: Vec<i32>,
    pub half: bool,
    pub unlucky_7: bool,
    pub lucky_13: bool,
    pub forfeited: bool,
}

/// What a pile holds. Its order is never known.
#[derive(Clone, Debug)]
pub struct Pile {
    pub size: usize,
    /// How many it holds of each plain number.
    pub counts: Vec<usize>,
    pub plus: Vec<i32>,
    pub x2: usize,
    pub freeze: usize,
    pub flip_three: usize,
    pub second_chance: usize,
    pub minus: Vec<i32>,
    pub half: usize,
    pub unlucky_7: usize,
    pub lucky_13: usize,
    pub just_one_more: usize,
    pub flip_four: usize,
    pub swap: usize,
    pub steal: usize,
    pub discard: usize,
}

/// An unfinished Flip Three, Flip Four or Just One More.
#[derive(Clone, Debug)]
pub struct Pending {
    pub seat: usize,
    pub card: Card,
    /// Still to make.
    pub draws: usize,
    /// Set aside, and still to play.
    pub cards: Vec<Card>,
}

impl Question {
    pub fn read(json: &Json) -> Option<Self> {
        Some(Question {
            id: json.get("id").scalar()?,
            game: json.get("game").scalar()?,
            you: json.get("you").scalar()?,
            card: read_card(json.get("card")),
            picked: read_move(json.get("picked")),
            legal: json.get("legal").list(read_move)?,
            time_ms: json.get("time_ms").scalar()?,
            more: json.get("more").scalar()?,
            rand: json.get("rand").scalar()?,
            rules: read_rules(json.get("rules").get("set"))?,
            target: json.get("rules").get("target").scalar()?,
            round: json.get("round").scalar()?,
            dealer: json.get("dealer").scalar()?,
            is_dealing: json.get("phase").text()? == "deal",
            turn: json.get("turn").scalar()?,
            pending: json.get("pending").list(read_pending)?,
            spent: json.get("spent").list(read_card)?,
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
        Some(pick) => {
            let (seat, card) = pick.split_once(':')?;
            Some(Move::Pick(seat.parse().ok()?, Card::from_name(card)?))
        }
        None => json.scalar().map(Move::Seat),
    }
}

fn read_card(json: &Json) -> Option<Card> {
    Card::from_name(json.text()?)
}

fn read_rules(json: &Json) -> Option<Rules> {
    match json.text()? {
        "classic" => Some(Rules::Classic),
        "revised" => Some(Rules::Revised),
        "vengeance" => Some(Rules::Vengeance),
        "brutal" => Some(Rules::Brutal),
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
    let held = |card| json.get(card).scalar().unwrap_or(false);
    Some(Player {
        total: json.get("total").scalar()?,
        points: json.get("points").scalar()?,
        status: read_status(json.get("status"))?,
        numbers: json.get("numbers").list(Json::scalar)?,
        plus: json.get("plus").list(Json::scalar).unwrap_or_default(),
        minus: json.get("minus").list(Json::scalar).unwrap_or_default(),
        x2: held("x2"),
        second_chance: held("second_chance"),
        half: held("half"),
        unlucky_7: held("unlucky_7"),
        lucky_13: held("lucky_13"),
        forfeited: json.get("forfeited").scalar()?,
    })
}

fn read_pile(json: &Json) -> Option<Pile> {
    let copies = |card| json.get(card).scalar().unwrap_or(0);
    Some(Pile {
        size: json.get("size").scalar()?,
        counts: json.get("counts").list(Json::scalar)?,
        plus: json.get("plus").list(Json::scalar).unwrap_or_default(),
        minus: json.get("minus").list(Json::scalar).unwrap_or_default(),
        x2: copies("x2"),
        freeze: copies("freeze"),
        flip_three: copies("flip_three"),
        second_chance: copies("second_chance"),
        half: copies("half"),
        unlucky_7: copies("unlucky_7"),
        lucky_13: copies("lucky_13"),
        just_one_more: copies("just_one_more"),
        flip_four: copies("flip_four"),
        swap: copies("swap"),
        steal: copies("steal"),
        discard: copies("discard"),
    })
}

fn read_pending(json: &Json) -> Option<Pending> {
    Some(Pending {
        seat: json.get("seat").scalar()?,
        card: read_card(json.get("card")).unwrap_or(Card::FlipThree),
        draws: json.get("draws").scalar()?,
        cards: json.get("cards").list(read_card)?,
    })
}
