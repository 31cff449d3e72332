import java.util.List;
import java.util.Objects;

/** The whole public position, and what is asked about it. */
record Question(
        Type type,
        long game,
        int you,
        String card, // What a TARGET question is about, such as "freeze" or "swap".
        boolean picksCard, // Whether the moves are cards, for the sequel's Swap, Steal or Discard.
        Move picked, // In a Swap's second question, the first move. Otherwise null.
        List<Move> legal, // A fair default comes first.
        long timeMs,
        int rand, // Seed any randomness with it, and a run repeats exactly.
        RuleSet rules,
        int target,
        int round,
        int dealer,
        Phase phase,
        int turn, // Whose deal slot or turn is being played out.
        List<Pending> pending, // Innermost first.
        List<String> spent, // Cards on the table but in no hand.
        List<Player> players,
        Pile deck,
        Pile discard) {

    enum Type { TURN, TARGET }

    enum RuleSet { CLASSIC, REVISED, VENGEANCE, BRUTAL }

    enum Phase { DEAL, PLAY }

    enum Status { ACTIVE, STAYED, FROZEN, BUSTED }

    /**
     * The total was banked in earlier rounds, and the points are what the hand scores now. The numbers
     * include the sequel's two special ones. Nobody holds the other game's cards.
     */
    record Player(int total, int points, Status status, List<Integer> numbers, List<Integer> plus,
            boolean x2, boolean secondChance, List<Integer> minus, boolean half, boolean unlucky7,
            boolean lucky13, boolean forfeited) {
        static Player read(Json json) {
            return new Player(json.get("total").integer(), json.get("points").integer(),
                    json.get("status").constant(Status.class), json.get("numbers").list(Json::integer),
                    json.get("plus").list(Json::integer), json.get("x2").flag(),
                    json.get("second_chance").flag(), json.get("minus").list(Json::integer),
                    json.get("half").flag(), json.get("unlucky_7").flag(), json.get("lucky_13").flag(),
                    json.get("forfeited").flag());
        }
    }

    /** What a pile holds, never its order. The counts are of each plain number. */
    record Pile(int size, List<Integer> counts, List<Integer> plus, int x2, int freeze, int flipThree,
            int secondChance, List<Integer> minus, int half, int unlucky7, int lucky13, int justOneMore,
            int flipFour, int swap, int steal, int discard) {
        static Pile read(Json json) {
            return new Pile(json.get("size").integer(), json.get("counts").list(Json::integer),
                    json.get("plus").list(Json::integer), json.get("x2").integer(),
                    json.get("freeze").integer(), json.get("flip_three").integer(),
                    json.get("second_chance").integer(), json.get("minus").list(Json::integer),
                    json.get("half").integer(), json.get("unlucky_7").integer(),
                    json.get("lucky_13").integer(), json.get("just_one_more").integer(),
                    json.get("flip_four").integer(), json.get("swap").integer(), json.get("steal").integer(),
                    json.get("discard").integer());
        }
    }

    /** An unfinished Flip Three, Flip Four or Just One More: the draws to make, and the cards set aside. */
    record Pending(int seat, String card, int draws, List<String> cards) {
        static Pending read(Json json) {
            String card = Objects.requireNonNullElse(json.get("card").text(), "flip_three");
            return new Pending(json.get("seat").integer(), card, json.get("draws").integer(),
                    json.get("cards").list(Json::text));
        }
    }

    static Question read(Json json) {
        Json rules = json.get("rules");
        Json picked = json.get("picked");
        return new Question(json.get("type").constant(Type.class), json.get("game").whole(),
                json.get("you").integer(), json.get("card").text(), "card".equals(json.get("pick").text()),
                picked.value() == null ? null : Move.read(picked), json.get("legal").list(Move::read),
                json.get("time_ms").whole(), json.get("rand").integer(),
                rules.get("set").constant(RuleSet.class), rules.get("target").integer(),
                json.get("round").integer(), json.get("dealer").integer(),
                json.get("phase").constant(Phase.class), json.get("turn").integer(),
                json.get("pending").list(Pending::read), json.get("spent").list(Json::text),
                json.get("players").list(Player::read), Pile.read(json.get("deck")),
                Pile.read(json.get("discard")));
    }
}
