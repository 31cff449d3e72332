import java.util.List;

/** The whole public position, and what is asked about it. */
record Question(
        Type type,
        long game,
        int you,
        String card, // What a TARGET question is about: "freeze", "flip_three" or "second_chance".
        List<Move> legal, // The harmless default comes first.
        long timeMs,
        int rand, // Seed any randomness with it, and a run repeats exactly.
        RuleSet rules,
        int target,
        int round,
        int dealer,
        Phase phase,
        int turn, // Whose deal slot or turn is being played out.
        List<FlipThree> pending, // Innermost first.
        List<String> spent, // Cards on the table but in no hand.
        List<Player> players,
        Pile deck,
        Pile discard) {

    enum Type { TURN, TARGET }

    enum RuleSet { CLASSIC, REVISED }

    enum Phase { DEAL, PLAY }

    enum Status { ACTIVE, STAYED, FROZEN, BUSTED }

    /** The total was banked in earlier rounds, and the points are what the hand scores now. */
    record Player(int total, int points, Status status, List<Integer> numbers, List<Integer> plus,
            boolean x2, boolean secondChance, boolean forfeited) {
        static Player read(Json json) {
            return new Player(json.get("total").integer(), json.get("points").integer(),
                    json.get("status").constant(Status.class), json.get("numbers").list(Json::integer),
                    json.get("plus").list(Json::integer), json.get("x2").flag(),
                    json.get("second_chance").flag(), json.get("forfeited").flag());
        }
    }

    /** What a pile holds, never its order. The counts are of each number, 0 to 12. */
    record Pile(int size, List<Integer> counts, List<Integer> plus, int x2, int freeze, int flipThree,
            int secondChance) {
        static Pile read(Json json) {
            return new Pile(json.get("size").integer(), json.get("counts").list(Json::integer),
                    json.get("plus").list(Json::integer), json.get("x2").integer(),
                    json.get("freeze").integer(), json.get("flip_three").integer(),
                    json.get("second_chance").integer());
        }
    }

    /** An unfinished Flip Three: the draws still to make, and the action cards set aside. */
    record FlipThree(int seat, int draws, List<String> cards) {
        static FlipThree read(Json json) {
            return new FlipThree(json.get("seat").integer(), json.get("draws").integer(),
                    json.get("cards").list(Json::text));
        }
    }

    static Question read(Json json) {
        Json rules = json.get("rules");
        return new Question(json.get("type").constant(Type.class), json.get("game").whole(),
                json.get("you").integer(), json.get("card").text(), json.get("legal").list(Move::read),
                json.get("time_ms").whole(), json.get("rand").integer(),
                rules.get("set").constant(RuleSet.class), rules.get("target").integer(),
                json.get("round").integer(), json.get("dealer").integer(),
                json.get("phase").constant(Phase.class), json.get("turn").integer(),
                json.get("pending").list(FlipThree::read), json.get("spent").list(Json::text),
                json.get("players").list(Player::read), Pile.read(json.get("deck")),
                Pile.read(json.get("discard")));
    }
}
