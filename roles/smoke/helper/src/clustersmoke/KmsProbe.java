package clustersmoke;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.crypto.key.KeyProviderFactory;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.EncryptionZone;
import org.apache.hadoop.security.authorize.AuthorizationException;

/** Asks each KMS by itself, since Hadoop's client fails over, and handles files in an encryption zone. */
final class KmsProbe {
  private final Configuration conf = ClientSettings.load();

  KmsProbe() throws ReflectiveOperationException {}

  /** A name without a folder means that the admin has named none. */
  List<Row> run(String command, List<String> arguments) throws Exception {
    if (command.equals("survey")) {
      return instances();
    }
    Path file = new Path(arguments.get(0));
    switch (command) {
      case "round-trip":
        boolean isNamed = arguments.get(0).contains("/");
        file = isNamed ? file : new Path(Survey.variable("SMOKE_HDFS_DIR"), file);
        if (!isNamed && keyOf(file.getParent()).isEmpty()) {
          return Collections.singletonList(new Row().with("key", ""));
        }
        List<Row> rows = write(file, arguments.get(1));
        file.getFileSystem(conf).delete(file, false);
        return rows;
      case "write-canary":
        return write(file, "Zürich " + System.currentTimeMillis());
      case "read-canary":
        return read(file);
      default:
        List<String> names = new ArrayList<>();
        for (String owner : arguments) {
          names.addAll(owner.contains("/") ? ownedBy(new Path(owner), command.equals("remove")) : Collections.emptyList());
        }
        return Survey.named(names);
    }
  }

  private List<Row> instances() throws Exception {
    Matcher uri = Pattern.compile("(kms://https?@)([^:/]+):(\\d+)(/.*)?").matcher(Survey.variable("SMOKE_KMS_URI").trim());
    if (!uri.matches()) {
      throw new BadInput("SMOKE_KMS_URI must be like kms://https@HOST;HOST:PORT/kms");
    }
    conf.setInt("hadoop.security.kms.client.timeout", 20);
    conf.setInt("hadoop.security.kms.client.failover.max.retries", 0);
    String before = uri.group(1), after = ":" + uri.group(3) + (uri.group(4) == null ? "" : uri.group(4));
    int port = Integer.parseInt(uri.group(3));
    return Nodes.each(Arrays.asList(uri.group(2).split(";")), host -> {
      Row row = Survey.instance("KMS", host, port);
      try {
        KeyProviderFactory.get(new URI(before + host + after), conf).getKeys();
      } catch (AuthorizationException e) {
        return row;  // it knows who asks, and few accounts may list the keys
      } catch (IOException e) {
        row.with("fault", "does not answer").with("said", "Error: " + Row.describe(e));
      }
      return row;
    });
  }

  private List<Row> write(Path file, String text) throws Exception {
    if (keyOf(file.getParent()).isEmpty()) {
      throw new BadInput("SMOKE_KMS_DIR must name a folder in an encryption zone, and " + file.getParent() + " is none");
    }
    try (OutputStream out = file.getFileSystem(conf).create(file)) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return read(file);
  }

  private List<Row> read(Path file) throws IOException {
    if (!file.getFileSystem(conf).exists(file)) {
      return Collections.emptyList();
    }
    try (InputStream in = file.getFileSystem(conf).open(file)) {
      Scanner text = new Scanner(in, "UTF-8").useDelimiter("\\A");
      Row row = new Row().with("key", keyOf(file)).with("read", text.hasNext() ? text.next() : "");
      if (text.ioException() != null) {
        throw text.ioException();
      }
      return Collections.singletonList(row);
    }
  }

  /** Empty for a path that is in no zone, or does not exist. */
  private String keyOf(Path path) throws IOException {
    if (!path.getFileSystem(conf).exists(path)) {
      return "";
    }
    Path resolved = path.getFileSystem(conf).resolvePath(path);
    FileSystem fs = resolved.getFileSystem(conf);
    EncryptionZone zone = fs instanceof DistributedFileSystem ? ((DistributedFileSystem) fs).getEZForPath(resolved) : null;
    return zone == null ? "" : zone.getKeyName();
  }

  private List<String> ownedBy(Path owner, boolean removes) throws IOException {
    FileSystem fs = owner.getFileSystem(conf);
    List<String> names = new ArrayList<>();
    for (FileStatus each : fs.exists(owner.getParent()) ? fs.listStatus(owner.getParent()) : new FileStatus[0]) {
      if (each.isFile() && !Survey.matching(Collections.singleton(each.getPath().getName()), Collections.singletonList(owner.getName())).isEmpty()) {
        names.add(each.getPath().toUri().getPath());
        if (removes) {
          fs.delete(each.getPath(), false);
        }
      }
    }
    return names;
  }
}
