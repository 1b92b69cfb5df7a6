package clustersmoke;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** One nameservice, with a folder for a probe to make in it, and the DataNodes that serve it. */
final class Nameservice {
  final Path folder;
  /** Each one's label, registered name and data address. */
  final List<List<String>> dataNodes = new ArrayList<>();
  /** What a message adds, where there are several. */
  final String suffix;

  private Nameservice(Path folder, String suffix) {
    this.folder = folder;
    this.suffix = suffix;
  }

  /**
   * Fields are separated by tabs. Each of `nameservices` has the run's folder there, and its name. Each of `nodes` has a
   * DataNode's three fields, and then the nameservices that it serves.
   */
  static List<Nameservice> all(List<String> nameservices, List<String> nodes) {
    List<Nameservice> all = new ArrayList<>();
    for (String line : nameservices) {
      String[] own = line.split("\t", -1);
      Nameservice nameservice = new Nameservice(new Path(own[0], "probe-" + UUID.randomUUID()), nameservices.size() > 1 ? " (in " + own[1] + ")" : "");
      nodes.forEach(node -> nameservice.dataNodes.add(Arrays.asList(node.split("\t", -1))));
      nameservice.dataNodes.removeIf(fields -> !fields.subList(3, fields.size()).contains(own[1]));
      all.add(nameservice);
    }
    return all;
  }
}
