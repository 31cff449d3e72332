import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Typed access to what JsonParser made. A missing field holds null. */
record Json(Object value) {
    Json get(String key) {
        return new Json(((Map<?, ?>) value).get(key));
    }

    <T> List<T> list(Function<Json, T> read) {
        return ((List<?>) value).stream().map(item -> read.apply(new Json(item))).toList();
    }

    <T extends Enum<T>> T constant(Class<T> type) {
        return Enum.valueOf(type, text().toUpperCase(Locale.ROOT));
    }

    String text() {
        return (String) value;
    }

    int integer() {
        return ((Number) value).intValue();
    }

    long whole() {
        return ((Number) value).longValue();
    }

    boolean flag() {
        return (Boolean) value;
    }
}
