package clustersmoke;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a driver test asks for. It arrives as triples of words, of which the first says what the other two are.
 *
 * <p>`stage` starts a stage, and `source` one of its inputs. A setting belongs to the latest of the two. The pairs of a
 * source are `line` (an offset and a text), `pair`, and `more` (a key and another of its values).
 */
final class DriverRequest {
  /** A stage has `combiner`, `reducer`, `sort` and `group`. A source has `mapper`, `path`, `key_type` and `value_type`. */
  static final class Part {
    final Map<String, String> settings = new HashMap<>();
    final List<Part> sources = new ArrayList<>();
    final List<String[]> records = new ArrayList<>();
  }

  final List<Part> stages = new ArrayList<>();
  final List<String> jars = new ArrayList<>();
  final Map<String, String> properties = new LinkedHashMap<>();
  final List<String[]> files = new ArrayList<>();
  final List<String[]> archives = new ArrayList<>();
  final List<String> outputs = new ArrayList<>();
  final Map<String, List<Literal>> wanted = new HashMap<>();

  DriverRequest(String[] words) {
    Part part = null;
    for (int i = 0; i < words.length; i += 3) {
      String first = words[i + 1];
      String second = words[i + 2];
      switch (words[i]) {
        case "jar":
          jars.add(first);
          break;
        case "property":
          properties.put(first, second);
          break;
        case "file":
        case "archive":
          (words[i].equals("file") ? files : archives).add(new String[] {first, second});
          break;
        case "output":
          outputs.add(first);
          break;
        case "wanted":
          wanted.computeIfAbsent(first, column -> new ArrayList<>()).add(Literal.parse(second));
          break;
        case "stage":
          stages.add(part = new Part());
          break;
        case "source":
          stages.get(stages.size() - 1).sources.add(part = new Part());
          break;
        case "line":
        case "pair":
        case "more":
          part.records.add(Arrays.copyOfRange(words, i, i + 3));
          break;
        default:
          part.settings.put(words[i], first);
      }
    }
  }
}
