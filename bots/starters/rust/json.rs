//! Just enough JSON to read the referee's lines, so that the bot needs no crate.

pub enum Json<'a> {
    /// A number, `true`, `false` or `null`, as written.
    Word(&'a str),
    /// A string as written, since no name in the protocol needs an escape.
    Text(&'a str),
    List(Vec<Json<'a>>),
    Object(Vec<(&'a str, Json<'a>)>),
}

impl<'a> Json<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        Parser { rest: line }.value()
    }

    /// A missing field reads as `null`.
    pub fn get(&self, key: &str) -> &Self {
        let found = match self {
            Json::Object(fields) => fields.iter().find(|field| field.0 == key),
            _ => None,
        };
        found.map_or(&Json::Word("null"), |field| &field.1)
    }

    pub fn text(&self) -> Option<&'a str> {
        match self {
            Json::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A number or a `bool`, whichever is wanted.
    pub fn scalar<T: std::str::FromStr>(&self) -> Option<T> {
        match self {
            Json::Word(word) => word.parse().ok(),
            _ => None,
        }
    }

    pub fn list<T>(&self, read: fn(&Self) -> Option<T>) -> Option<Vec<T>> {
        match self {
            Json::List(items) => items.iter().map(read).collect(),
            _ => None,
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn value(&mut self) -> Option<Json<'a>> {
        if self.take('{').is_some() {
            self.items('}', Self::field).map(Json::Object)
        } else if self.take('[').is_some() {
            self.items(']', Self::value).map(Json::List)
        } else if self.rest.starts_with('"') {
            self.string().map(Json::Text)
        } else {
            let (word, rest) = self.rest.split_at(self.rest.find([',', ']', '}'])?);
            self.rest = rest;
            Some(Json::Word(word.trim_end()))
        }
    }

    fn field(&mut self) -> Option<(&'a str, Json<'a>)> {
        let key = self.string()?;
        self.take(':')?;
        Some((key, self.value()?))
    }

    fn items<T>(&mut self, close: char, read: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = Vec::new();
        while self.take(close).is_none() {
            if !items.is_empty() {
                self.take(',')?;
            }
            items.push(read(self)?);
        }
        Some(items)
    }

    fn string(&mut self) -> Option<&'a str> {
        self.take('"')?;
        let mut end = 0;
        loop {
            match self.rest.as_bytes().get(end)? {
                b'"' => break,
                b'\\' => end += 2,
                _ => end += 1,
            }
        }
        let text = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        Some(text)
    }

    /// Skips spaces, and then the wanted character if it is next.
    fn take(&mut self, wanted: char) -> Option<()> {
        self.rest = self.rest.trim_start();
        self.rest = self.rest.strip_prefix(wanted)?;
        Some(())
    }
}
