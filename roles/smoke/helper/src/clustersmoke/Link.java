package clustersmoke;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** The way from this host to one port of a peer, and what each try of it gave. */
final class Link {
  static final int TRIES = 2;

  final String service;
  final String peer;
  final InetSocketAddress address;
  final List<String> troubles = new ArrayList<>();
  /** In bytes a second. */
  final List<Long> sent = new ArrayList<>();
  final List<Long> received = new ArrayList<>();
  int successes;

  Link(String service, String peer, InetSocketAddress address) {
    this.service = service;
    this.peer = peer;
    this.address = address;
  }

  boolean isTried() {
    return successes + troubles.size() >= TRIES;
  }

  /** Whether the port accepts a connection. If not, that is a try. */
  boolean connects() {
    String problem = Nodes.problemConnecting(address);
    if (problem != null) {
      troubles.add(problem);
    }
    return problem == null;
  }

  Row row() {
    return new Row().with("service", service).with("peer", peer).with("port", address.getPort())
        .with("successes", successes).with("troubles", troubles).with("sent", sent).with("received", received);
  }
}
