package clustersmoke;

/** The suite is at fault, and not the code that it tests. The message is the whole explanation. */
final class BadInput extends Exception {
  private static final long serialVersionUID = 1;

  BadInput(String message) {
    super(message);
  }
}
