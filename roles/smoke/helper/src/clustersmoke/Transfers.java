package clustersmoke;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.net.NetUtils;

/** Writes a file through a pipeline to chosen DataNodes, reads it back from each, and times both. */
final class Transfers {
  private static final int ROUNDS = 5;
  private static final int FIRST_BYTES = 512;
  private static final int CHUNK_BYTES = 256 * 1024;
  private static final int MOST_CHUNKS = 16;
  private static final long MOST_NANOS = 1_500_000_000;
  private static final long MOST_MILLIS_IN_ALL = 90_000;

  private final Replicas replicas;
  private final Path folder;
  private final int leastReplication;
  private final int replication;
  private final boolean byName;
  private final byte[] chunk = new byte[CHUNK_BYTES];
  private final List<InetSocketAddress> firstInPipeline = new ArrayList<>();

  Transfers(Configuration conf, Path folder, int leastReplication, int replication) throws IOException {
    replicas = new Replicas(conf, folder);
    this.folder = folder;
    this.leastReplication = leastReplication;
    this.replication = replication;
    byName = conf.getBoolean("dfs.client.use.datanode.hostname", false);
    ThreadLocalRandom.current().nextBytes(chunk);
  }

  /** The link to a DataNode, by its registered name and its data address. */
  Link linkTo(String label, String name, String address) {
    InetSocketAddress registered = NetUtils.createSocketAddr(address);
    return new Link("data", label, byName ? new InetSocketAddress(name, registered.getPort()) : registered);
  }

  /** Lets pipelines begin at this host's own DataNode, as those of tasks do. */
  void beginAt(Link own) {
    if (replication > 1 && own.connects()) {
      firstInPipeline.add(own.address);
    }
  }

  /** The NameNode may ignore the wish for a node, so there are more rounds than tries. */
  void measure(List<Link> links) throws Exception {
    long deadline = System.currentTimeMillis() + MOST_MILLIS_IN_ALL;
    for (int round = 0; round < ROUNDS && !links.stream().allMatch(Link::isTried); round++) {
      Thread.sleep(round < Link.TRIES ? 0 : 1000);
      for (Link link : links) {
        if (!link.isTried() && System.currentTimeMillis() < deadline && link.connects()) {
          // The NameNode never keeps both of two replicas in one rack, if it has another. Such a peer is written to alone.
          if (!transfer(link, firstInPipeline, replication) && !firstInPipeline.isEmpty()) {
            transfer(link, Collections.emptyList(), leastReplication);
          }
        }
      }
    }
  }

  /** A pipeline that has just worked, as far as there is one. */
  InetSocketAddress[] workingPipeline(List<Link> links) {
    List<InetSocketAddress> nodes = new ArrayList<>(firstInPipeline);
    links.stream().filter(link -> link.troubles.isEmpty()).forEach(link -> nodes.add(link.address));
    return nodes.stream().limit(replication).toArray(InetSocketAddress[]::new);
  }

  /** Returns false if the NameNode put no block on the peer. */
  private boolean transfer(Link link, List<InetSocketAddress> before, int copies) throws IOException {
    Path file = new Path(folder, UUID.randomUUID().toString());
    List<InetSocketAddress> wanted = new ArrayList<>(before);
    wanted.add(link.address);
    String doing = "a write through a pipeline fails: ";
    try {
      DatanodeInfo peer;
      long stamp;
      int chunks = 0;
      long nanos = 0;
      try (FSDataOutputStream out = replicas.create(file, (short) copies, wanted.toArray(new InetSocketAddress[0]))) {
        out.write(chunk, 0, FIRST_BYTES);
        out.hflush();
        stamp = replicas.generationStamp(file);
        peer = Arrays.stream(replicas.holders(file))
            .filter(node -> NetUtils.createSocketAddr(node.getXferAddr(byName)).equals(link.address)).findAny().orElse(null);
        if (peer == null) {
          return false;
        }
        for (long start = System.nanoTime(); chunks < MOST_CHUNKS && nanos < MOST_NANOS; nanos = System.nanoTime() - start) {
          out.write(chunk);
          out.hflush();
          chunks++;
        }
      }
      // Only the recovery of a pipeline gives a block a new stamp.
      if (replicas.generationStamp(file) != stamp) {
        link.troubles.add("a pipeline broke during a write, and was recovered");
        return true;
      }
      doing = "a read fails: ";
      link.received.add(read(peer, file, chunks));
      link.sent.add(speed(chunks, nanos));
      link.successes++;
    } catch (QuotaExceededException e) {
      System.err.println(Row.describe(e));  // each open file counts as a whole block, so it may pass in the next round
    } catch (IOException e) {
      link.troubles.add(doing + Row.describe(e));
    } finally {
      replicas.fs.delete(file, false);
    }
    return true;
  }

  private long read(DatanodeInfo node, Path file, int written) throws IOException {
    byte[] read = new byte[CHUNK_BYTES];
    int chunks = 0;
    long nanos = 0;
    try (DataInputStream in = new DataInputStream(replicas.openOn(node, file))) {
      in.readFully(read, 0, FIRST_BYTES);
      for (long start = System.nanoTime(); chunks < written && nanos < MOST_NANOS; nanos = System.nanoTime() - start) {
        in.readFully(read);
        if (!Arrays.equals(read, chunk)) {
          throw new IOException("other bytes came back");
        }
        chunks++;
      }
    }
    return speed(chunks, nanos);
  }

  private static long speed(int chunks, long nanos) {
    return (long) (1e9 * chunks * CHUNK_BYTES / Math.max(1, nanos));
  }
}
