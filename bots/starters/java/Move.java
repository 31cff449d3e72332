/** An answer: STAY, HIT, or the seat that gets an action card. */
record Move(int seat) {
    static final Move STAY = new Move(-1);
    static final Move HIT = new Move(-2);

    static Move read(Json json) {
        if (json.value() instanceof String word) {
            return "hit".equals(word) ? HIT : STAY;
        }
        return new Move(json.integer());
    }

    String toJson() {
        if (equals(STAY)) {
            return "\"stay\"";
        }
        return equals(HIT) ? "\"hit\"" : Integer.toString(seat);
    }
}
