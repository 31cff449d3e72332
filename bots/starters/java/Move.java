/** An answer: STAY, HIT, a seat or, in the sequel, one of a seat's cards. Only then is the card not null. */
record Move(int seat, String card) {
    static final Move STAY = new Move(-1);
    static final Move HIT = new Move(-2);

    Move(int seat) {
        this(seat, null);
    }

    static Move read(Json json) {
        if (json.value() instanceof String word) {
            String[] parts = word.split(":");
            if (parts.length == 2) {
                return new Move(Integer.parseInt(parts[0]), parts[1]);
            }
            return "hit".equals(word) ? HIT : STAY;
        }
        return new Move(json.integer());
    }

    String toJson() {
        if (card != null) {
            return "\"" + seat + ":" + card + "\"";
        }
        if (equals(STAY)) {
            return "\"stay\"";
        }
        return equals(HIT) ? "\"hit\"" : Integer.toString(seat);
    }
}
