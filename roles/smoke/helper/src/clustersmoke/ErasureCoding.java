package clustersmoke;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Erasure coding, which Hadoop 2 lacks, and so is called by reflection. */
final class ErasureCoding {
  /** Gives one of the run's folders plain replicas, if it has inherited a policy. Only those can be placed or appended to. */
  static void turnOff(Configuration conf, Path folder) throws IOException {
    Path resolved = folder.getFileSystem(conf).resolvePath(folder);
    FileSystem fs = resolved.getFileSystem(conf);
    if (!policyOf(fs, resolved).isEmpty()) {
      call(fs, "setErasureCodingPolicy", resolved, "replication");
    }
  }

  /** Empty for plain replicas. */
  static String policyOf(FileSystem fs, Path path) throws IOException {
    Object policy = call(fs, "getErasureCodingPolicy", path);
    return policy == null ? "" : (String) call(policy, "getName");
  }

  /** Writes more than a stripe with each enabled policy for which there are enough DataNodes, and reads it back. */
  static List<Row> probe(Configuration conf, List<Nameservice> nameservices) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (Nameservice each : nameservices) {
      FileSystem fs = each.folder.getFileSystem(conf);
      for (Map.Entry<String, Integer> policy : fitting(fs, each.dataNodes.size()).entrySet()) {
        String name = policy.getKey();
        rows.add(roundTrip(fs, new Path(each.folder, name), name, policy.getValue()).with("name", name + each.suffix));
      }
    }
    return rows;
  }

  /** Writes `file` with the first policy that fits, and returns whether one does. */
  static boolean writeOne(FileSystem fs, Path file, int dataNodes) throws IOException {
    for (Map.Entry<String, Integer> policy : fitting(fs, dataNodes).entrySet()) {
      Path folder = new Path(file.getParent(), policy.getKey());
      Row row = roundTrip(fs, folder, policy.getKey(), policy.getValue());
      // A file keeps its policy when it is moved.
      boolean isWritten = row.get("result").equals("proved") && fs.rename(new Path(folder, "striped"), file);
      fs.delete(folder, true);
      if (!isWritten) {
        throw new IOException(String.valueOf(row.get("detail")));
      }
      return true;
    }
    return false;
  }

  /** The enabled policies for which there are enough DataNodes, each with the length of a little more than a stripe. */
  private static Map<String, Integer> fitting(FileSystem fs, int dataNodes) throws IOException {
    Map<String, Integer> lengths = new LinkedHashMap<>();
    Collection<?> policies = (Collection<?>) call(fs, "getAllErasureCodingPolicies");
    for (Object info : policies == null ? new ArrayList<>() : policies) {
      Object policy = call(info, "getPolicy");
      int dataUnits = (Integer) call(policy, "getNumDataUnits");
      if ((Boolean) call(info, "isEnabled") && dataUnits + (Integer) call(policy, "getNumParityUnits") <= dataNodes) {
        lengths.put((String) call(policy, "getName"), dataUnits * (Integer) call(policy, "getCellSize") + 1000);
      }
    }
    return lengths;
  }

  private static Row roundTrip(FileSystem fs, Path folder, String policy, int length) {
    Row row = new Row();
    byte[] written = new byte[length];
    byte[] read = new byte[length];
    ThreadLocalRandom.current().nextBytes(written);
    Path file = new Path(folder, "striped");
    try {
      fs.mkdirs(folder);
      call(fs, "setErasureCodingPolicy", folder, policy);
      try (OutputStream out = fs.create(file)) {
        out.write(written);
      }
      try (FSDataInputStream in = fs.open(file)) {
        in.readFully(read);
      }
      return Arrays.equals(written, read) ? row.result("proved", "") : row.result("broken", "other bytes came back");
    } catch (IOException | IllegalArgumentException e) {  // the second is a coder that cannot be loaded
      return row.result("broken", Row.describe(e));
    }
  }

  /** Null if the object has no such method. */
  private static Object call(Object target, String name, Object... arguments) throws IOException {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == arguments.length) {
        try {
          return method.invoke(target, arguments);
        } catch (IllegalAccessException | InvocationTargetException e) {
          throw e.getCause() instanceof IOException ? (IOException) e.getCause() : new IOException(e);
        }
      }
    }
    return null;
  }
}
