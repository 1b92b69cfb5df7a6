package clustersmoke;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;

/**
 * Gives a driver test a container's working directory, and its distributed cache.
 *
 * <p>A JVM cannot change its working directory. This one's is empty between tests, and gets links to a test's files.
 */
final class SideFiles implements Closeable {
  private final File here = new File("").getAbsoluteFile();
  private final File folder;
  private final File unpacked = new File(here.getParentFile(), "archives");
  private final JobConf conf;

  SideFiles(JobConf conf, String folder) {
    this.conf = conf;
    this.folder = new File(folder);
  }

  /** Each file and archive is a name in the test's folder, and the name of its link. */
  void localize(List<String[]> files, List<String[]> archives) throws Exception {
    Map<String, File> links = new HashMap<>();
    for (File each : folder.listFiles()) {
      links.put(each.getName(), each);
    }
    cache("files", files, links);
    cache("archives", archives, links);
    for (Map.Entry<String, File> link : links.entrySet()) {
      Files.createSymbolicLink(new File(here, link.getKey()).toPath(), link.getValue().toPath());
    }
    FileSystem.getLocal(conf).setWorkingDirectory(new Path(here.toURI()));
  }

  private void cache(String kind, List<String[]> entries, Map<String, File> links) throws Exception {
    List<String> sources = new ArrayList<>();
    List<String> local = new ArrayList<>();
    for (String[] entry : entries) {
      File source = new File(folder, entry[0]);
      if (!source.exists()) {
        throw new BadInput("the side file " + entry[0] + " is not among the test's `files`");
      }
      File target = kind.equals("files") ? source : unpack(source, new File(unpacked, local.size() + "/" + source.getName()));
      links.put(entry[1], target);
      sources.add(new URI("file", null, source.getPath(), entry[1].equals(source.getName()) ? null : entry[1]).toString().replace(",", "%2C"));
      local.add(target.getPath());
    }
    if (!entries.isEmpty()) {
      conf.setIfUnset("mapreduce.job.cache." + kind, String.join(",", sources));
      conf.setIfUnset("mapreduce.job.cache.local." + kind, String.join(",", local));
    }
  }

  /** As a NodeManager does, it leaves a file as it is whose name is not an archive's. */
  private static File unpack(File archive, File target) throws BadInput {
    String name = archive.getName().toLowerCase();
    try {
      if (name.matches(".*\\.(zip|jar)")) {
        new ZipFile(archive).close();  // Hadoop 3 takes anything else for an empty archive
        FileUtil.unZip(archive, target);
      } else if (name.matches(".*\\.(tar|tgz|tar\\.gz)")) {
        FileUtil.unTar(archive, target);
      } else {
        return archive;
      }
    } catch (IOException e) {
      throw new BadInput("the archive " + archive.getName() + " cannot be unpacked: " + Row.describe(e));
    }
    return target;
  }

  /** What the code has written goes to the test's folder, for its later steps. */
  @Override
  public void close() throws IOException {
    for (File each : here.listFiles()) {
      File kept = new File(folder, each.getName());
      if (Files.isSymbolicLink(each.toPath())) {
        Files.delete(each.toPath());
      } else {
        FileUtil.fullyDelete(kept);
        Files.move(each.toPath(), kept.toPath());
      }
    }
    FileUtil.fullyDelete(unpacked);
  }
}
