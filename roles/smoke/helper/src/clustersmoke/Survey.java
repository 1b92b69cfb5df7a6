package clustersmoke;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The rows with which every service is described, and the names that belong to a run. */
final class Survey {
  static final int MOST_OBJECTS = 20_000;
  private static final Pattern DENIAL = Pattern.compile("AccessDenied|AccessControl|Authorization|NoAuth");

  final List<Row> rows = new ArrayList<>();

  /** A server, with nothing wrong so far. */
  static Row instance(String role, String host, int port) {
    return new Row().with("kind", "instance").with("role", role).with("name", host).with("port", port).with("fault", "");
  }

  Row add(Row row) {
    rows.add(row);
    return row;
  }

  /** Something wrong that is no server's state. `about` names it from run to run. */
  Row trouble(String host, String about, String text) {
    return add(new Row().with("kind", "trouble").with("name", host).with("about", about).with("text", text));
  }

  Row object(String type, String name) {
    return add(new Row().with("kind", "object").with("type", type).with("name", name));
  }

  /** The first of the site's own names, in order. Rows say that there is a list, and where it ends if there are more. */
  List<String> firstOf(String type, Collection<String> names) {
    add(new Row().with("kind", "all listed"));
    List<String> own = names.stream().filter(name -> !name.matches("(.*[.:])?clustersmoke[-_].*")).sorted().collect(Collectors.toList());
    if (own.size() <= MOST_OBJECTS) {
      return own;
    }
    add(new Row().with("kind", "end").with("type", type).with("name", own.get(MOST_OBJECTS - 1)));
    return own.subList(0, MOST_OBJECTS);
  }

  static String hash(Object schema) {
    return UUID.nameUUIDFromBytes(schema.toString().getBytes(StandardCharsets.UTF_8)).toString().substring(0, 8);
  }

  /** Those of `names` that are one of `owners`, or go on from one after a dash or an underscore. */
  static List<String> matching(Collection<String> names, List<String> owners) {
    return names.stream()
        .filter(name -> owners.stream().anyMatch(owner -> name.matches(Pattern.quote(owner) + "([-_].*)?")))
        .sorted()
        .collect(Collectors.toList());
  }

  static List<Row> named(List<String> names) {
    return names.stream().map(name -> new Row().with("name", name)).collect(Collectors.toList());
  }

  /** Describes one server's failure. A denial is the account's trouble, and is thrown on. */
  static String blame(Exception problem) throws Exception {
    if (DENIAL.matcher(Row.describe(problem)).find()) {
      throw problem;
    }
    return Row.describe(problem);
  }

  static String variable(String name) {
    return System.getenv().getOrDefault(name, "");
  }
}
