import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads JSON into maps, lists, strings, doubles, booleans and null, since Java has no reader of its own. */
final class JsonParser {
    private final String text;
    private int at;

    private JsonParser(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        return new JsonParser(text).value();
    }

    private Object value() {
        if (accept('{')) {
            Map<String, Object> fields = new HashMap<>();
            items('}', () -> {
                expect('"');
                String key = string();
                expect(':');
                fields.put(key, value());
            });
            return fields;
        }
        if (accept('[')) {
            List<Object> list = new ArrayList<>();
            items(']', () -> list.add(value()));
            return list;
        }
        return accept('"') ? string() : word();
    }

    private void items(char close, Runnable readItem) {
        if (accept(close)) {
            return;
        }
        do {
            readItem.run();
        } while (accept(','));
        expect(close);
    }

    /** Reads on from just after the opening quote. */
    private String string() {
        var result = new StringBuilder();
        for (char next = text.charAt(at++); next != '"'; next = text.charAt(at++)) {
            result.append(next == '\\' ? escaped() : next);
        }
        return result.toString();
    }

    private char escaped() {
        char letter = text.charAt(at++);
        if (letter == 'u') {
            at += 4;
            return (char) Integer.parseInt(text, at - 4, at, 16);
        }
        int control = "bfnrt".indexOf(letter);
        return control < 0 ? letter : "\b\f\n\r\t".charAt(control);
    }

    private Object word() {
        int start = at;
        while (at < text.length() && text.charAt(at) > ' ' && ",]}".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        if ("true".equals(word) || "false".equals(word)) {
            return Boolean.valueOf(word);
        }
        return "null".equals(word) ? null : Double.valueOf(word);
    }

    private boolean accept(char wanted) {
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        boolean found = at < text.length() && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private void expect(char wanted) {
        if (!accept(wanted)) {
            throw new IllegalArgumentException("expected " + wanted + " at column " + at + " of " + text);
        }
    }
}
