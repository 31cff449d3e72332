import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Typed access to what JsonParser made. A missing field reads as null, 0, false or an empty list. */
record Json(Object value) {
    Json get(String key) {
        return new Json(((Map<?, ?>) value).get(key));
    }

    <T> List<T> list(Function<Json, T> read) {
        List<?> items = value == null ? List.of() : (List<?>) value;
        return items.stream().map(item -> read.apply(new Json(item))).toList();
    }

    <T extends Enum<T>> T constant(Class<T> type) {
        return Enum.valueOf(type, text().toUpperCase(Locale.ROOT));
    }

    String text() {
        return (String) value;
    }

    int integer() {
        return (int) whole();
    }

    long whole() {
        return value == null ? 0 : ((Number) value).longValue();
    }

    boolean flag() {
        return Boolean.TRUE.equals(value);
    }
}
