package clustersmoke;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** What the probes of many nodes share. */
final class Nodes {
  static final int THREADS = 32;

  interface Task<T> {
    Row run(T item) throws Exception;
  }

  static <T> List<Row> each(List<T> items, Task<T> task) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      List<Callable<Row>> calls = new ArrayList<>();
      items.forEach(item -> calls.add(() -> task.run(item)));
      List<Row> rows = new ArrayList<>();
      for (Future<Row> row : pool.invokeAll(calls)) {
        try {
          rows.add(row.get());
        } catch (ExecutionException e) {
          throw e.getCause() instanceof BadInput ? (BadInput) e.getCause() : e;
        }
      }
      return rows;
    } finally {
      pool.shutdownNow();
    }
  }

  /** Why the client can make no connection, or null. */
  static String refusal(InetSocketAddress address) {
    String problem = problemConnecting(address);
    return problem == null ? null : "port " + address.getPort() + " cannot be reached from the client (" + problem + ")";
  }

  /** Null if there is none. */
  static String problemConnecting(InetSocketAddress address) {
    try (Socket socket = new Socket()) {
      socket.connect(address, 10_000);
      return null;
    } catch (IOException e) {
      return Row.describe(e);
    }
  }
}
