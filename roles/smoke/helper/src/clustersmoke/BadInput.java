package clustersmoke;

/** The test cannot be made, and what it tests is not at fault. The message is the whole explanation. */
final class BadInput extends Exception {
  private static final long serialVersionUID = 1;

  BadInput(String message) {
    super(message);
  }
}
