package clustersmoke;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** One JSON object of a command's answer. No JSON library is on every release's classpath. */
final class Row {
  private final Map<String, Object> fields = new LinkedHashMap<>();

  synchronized Row with(String name, Object value) {
    fields.put(name, value);
    return this;
  }

  synchronized Object get(String name) {
    return fields.get(name);
  }

  /** The result is proved, broken, busy, full or ineligible. */
  Row result(String result, String detail) {
    return with("result", result).with("detail", detail);
  }

  static String describe(Throwable problem) {
    Throwable cause = problem;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause.getClass().getSimpleName() + ": " + String.valueOf(cause.getMessage()).split("\n")[0];
  }

  @Override
  public synchronized String toString() {
    StringJoiner object = new StringJoiner(", ", "{", "}");
    fields.forEach((name, value) -> object.add(json(name) + ": " + json(value)));
    return object.toString();
  }

  private static String json(Object value) {
    if (value instanceof List) {
      return ((List<?>) value).stream().map(Row::json).collect(Collectors.joining(", ", "[", "]"));
    }
    if (!(value instanceof String)) {
      return String.valueOf(value);
    }
    StringBuilder text = new StringBuilder("\"");
    for (char c : ((String) value).toCharArray()) {
      text.append(c < ' ' || c > '~' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
    }
    return text.append('"').toString();
  }
}
