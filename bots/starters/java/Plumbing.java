import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** Talks to the referee: a JSON object a line, on standard input and output. You need not change this. */
final class Plumbing {
    private static final int GAMES_AT_ONCE = 256;

    private Plumbing() { }

    /** Answers each question by the strategy. Many games take turns, so keep nothing between calls. */
    static void play(Function<Question, Move> strategy) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var output = new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
        // From here on System.out goes to the bot's log, where it cannot be taken for an answer.
        System.setOut(System.err);
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Json message = new Json(JsonParser.parse(line));
            String type = message.get("type").text();
            if ("hello".equals(type)) {
                output.println("{\"type\":\"ready\",\"games\":" + GAMES_AT_ONCE + "}");
                output.flush();
            } else if ("turn".equals(type) || "target".equals(type)) {
                Move move = strategy.apply(Question.read(message));
                output.println("{\"id\":" + message.get("id").whole() + ",\"move\":" + move.toJson() + "}");
                if (message.get("more").integer() == 0) {
                    output.flush();
                }
            }
        }
    }
}
