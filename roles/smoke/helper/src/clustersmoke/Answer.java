package clustersmoke;

import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** How a command ends: with a JSON list, or with a line that says why not. It needs no class of Hadoop's. */
final class Answer {
  /** Returns the exit code. */
  static int print(Callable<List<Row>> command, PrintStream out) {
    try {
      out.println(command.call());
      return 0;
    } catch (Exception | LinkageError e) {
      complain(e);
      return 1;
    }
  }

  static void complain(Throwable problem) {
    problem.printStackTrace();
    if (problem instanceof BadInput) {
      System.err.println("Error: it cannot be tested: " + problem.getMessage());
    } else {
      System.err.println("Error: " + (isOwnFault(problem) ? "clustersmoke's own code broke: " : "") + Row.describe(problem));
    }
  }

  /** Whether it is a slip of the helper's, or a call that this release lacks, and says nothing of the cluster. */
  private static boolean isOwnFault(Throwable problem) {
    boolean isSlip = problem instanceof NullPointerException || problem instanceof ClassCastException
        || problem instanceof IndexOutOfBoundsException || problem instanceof NumberFormatException
        || problem instanceof IncompatibleClassChangeError || problem instanceof NoSuchMethodException;
    return isSlip && Arrays.stream(problem.getStackTrace())
        .map(StackTraceElement::getClassName)
        .filter(name -> !name.startsWith("java."))
        .findFirst()
        .orElse("")
        .startsWith("clustersmoke.");
  }
}
