package clustersmoke;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.io.ArrayWritable;

/** Writes out what an object holds, so that two can be compared whatever their `toString` and `equals` do. */
final class Contents {
  private static final int DEEPEST = 20;

  static String of(Object item) {
    return of(item, 0);
  }

  private static String of(Object item, int depth) {
    if (item instanceof Date) {
      return String.valueOf(((Date) item).getTime());
    } else if (item != null && item.getClass().isArray()) {
      return of(IntStream.range(0, Array.getLength(item)).mapToObj(i -> Array.get(item, i)).collect(Collectors.toList()), depth);
    }
    String held = held(item, depth);
    Collection<Field> fields = item == null || item instanceof Enum || depth > DEEPEST ? new ArrayList<>() : Writables.fieldsOf(item.getClass()).values();
    if (fields.isEmpty()) {
      return held != null ? held : quoted(item);
    }
    List<String> parts = new ArrayList<>();
    for (Field field : fields) {
      try {
        field.setAccessible(true);
        parts.add(field.getName() + ": " + of(field.get(item), depth + 1));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    boolean extendsAScalar = Scalars.MAKERS.containsKey(item.getClass().getSuperclass());
    return (held != null ? held + " " : extendsAScalar ? quoted(item) + " " : "") + "{" + String.join(", ", parts) + "}";
  }

  /** Null if it is no container. */
  private static String held(Object item, int depth) {
    if (item instanceof ArrayWritable) {
      return of(((ArrayWritable) item).get(), depth + 1);
    } else if (item instanceof Map) {
      return ((Map<?, ?>) item).entrySet().stream().map(each -> of(each.getKey(), depth + 1) + ": " + of(each.getValue(), depth + 1))
          .sorted().collect(Collectors.joining(", ", "{", "}"));
    } else if (item instanceof Collection) {
      Stream<String> parts = ((Collection<?>) item).stream().map(each -> of(each, depth + 1));
      return (item instanceof Set ? parts.sorted() : parts).collect(Collectors.joining(", ", "[", "]"));
    }
    return null;
  }

  private static String quoted(Object item) {
    String text = String.valueOf(item);
    return text.matches("[\\w.-]+") && (item == null || !text.equals("null")) ? text : '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
