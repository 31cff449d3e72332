import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;

/** Your Flip 7 bot. Change {@code choose}. It plays both games. Question.java says what a question holds. */
final class Bot {
    private Bot() { }

    /** Returns one of the legal moves: HIT or STAY, a seat or, in the sequel, a card. */
    static Move choose(Question question) {
        if (question.picksCard()) {
            return Collections.max(question.legal(), Comparator.comparingInt(move -> appeal(question, move)));
        }
        if (question.type() == Question.Type.TARGET) {
            return question.legal().get(0);
        }
        return bustChance(question) < 0.25 ? Move.HIT : Move.STAY;
    }

    static double bustChance(Question question) {
        Question.Player me = question.players().get(question.you());
        int repeats = 0;
        for (int number : me.numbers()) {
            repeats += question.deck().counts().get(number);
        }
        if (me.lucky13()) { // It may lie beside a plain 13.
            repeats -= question.deck().counts().get(13);
        }
        return me.secondChance() ? 0 : (double) repeats / question.deck().size();
    }

    /** For a Swap, Steal or Discard: go for a rival's best card, or be rid of your own worst. */
    static int appeal(Question question, Move move) {
        int worth = switch (move.card()) {
            case "0" -> -20;
            case "half", "unlucky_7" -> -10;
            case "lucky_13" -> 13;
            default -> Integer.parseInt(move.card());
        };
        if (move.seat() == question.you()) {
            return question.picked() == null ? -worth : 100 - worth;
        }
        boolean isHeld = question.players().get(question.you()).numbers().contains(worth);
        return isHeld && !"discard".equals(question.card()) ? -100 : worth;
    }

    public static void main(String[] arguments) throws IOException {
        Plumbing.play(Bot::choose);
    }
}
