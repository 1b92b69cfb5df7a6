package clustersmoke;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A key or a value as a driver test writes it: text, a list or a mapping.
 *
 * <p>It arrives as words between NULs. A word's first character says what it is: `p` for plain text, `q` for text in
 * quotes, and `l` or `m` with the number of items that follow. A mapping's items are its names and values in turn.
 */
final class Literal {
  final char kind;
  final String text;
  final List<Literal> items = new ArrayList<>();

  private Literal(Iterator<String> words) {
    String word = words.next();
    kind = word.charAt(0);
    text = word.substring(1).replace("\u0001" + "0", "\u0000").replace("\u0001" + "1", "\u0001");
    for (int left = isText() ? 0 : Integer.parseInt(text); left > 0; left--) {
      items.add(new Literal(words));
    }
  }

  static Literal parse(String words) {
    return new Literal(Arrays.asList(words.split("\u0000", -1)).iterator());
  }

  boolean isText() {
    return kind == 'p' || kind == 'q';
  }

  boolean isNull() {
    return kind == 'p' && text.matches("|null|~");
  }

  @Override
  public String toString() {
    if (kind != 'm') {
      return isText() ? text : items.stream().map(Literal::toString).collect(Collectors.joining(", ", "[", "]"));
    }
    List<String> entries = new ArrayList<>();
    for (int i = 0; i < items.size(); i += 2) {
      entries.add(items.get(i) + ": " + items.get(i + 1));
    }
    return "{" + String.join(", ", entries) + "}";
  }
}
