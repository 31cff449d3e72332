import java.io.IOException;

/** Your Flip 7 bot. Change {@code choose}. Question.java says what a question holds. */
final class Bot {
    private Bot() { }

    /** Returns HIT or STAY on a turn, and a seat when an action card needs a target. */
    static Move choose(Question question) {
        if (question.type() == Question.Type.TARGET) {
            return question.legal().get(0);
        }
        Question.Player me = question.players().get(question.you());
        int repeats = 0;
        for (int number : me.numbers()) {
            repeats += question.deck().counts().get(number);
        }
        double bustChance = me.secondChance() ? 0 : (double) repeats / question.deck().size();
        return bustChance < 0.25 ? Move.HIT : Move.STAY;
    }

    public static void main(String[] arguments) throws IOException {
        Plumbing.play(Bot::choose);
    }
}
