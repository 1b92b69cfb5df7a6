package clustersmoke;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;
import org.apache.hadoop.util.Progressable;

/** Takes what a driver test's code writes: to its main output, whose name is empty, and through Hadoop's own MultipleOutputs. */
final class Outputs {
  private static Outputs current;  // Hadoop makes the formats below by reflection, and one test runs at a time

  private final JobConf conf;
  private final Map<String, List<List<String>>> pairs = new LinkedHashMap<>();
  private final Map<String, List<Literal>> wanted;
  private final Map<String, List<Kind>> kinds = new HashMap<>();
  final Set<String> unclosed = new ConcurrentSkipListSet<>();

  /** `wanted` has the expected keys or values that are not text, under an output's name, a tab, and 0 or 1. */
  Outputs(JobConf conf, Collection<String> declared, Map<String, List<Literal>> wanted) {
    this.conf = conf;
    this.wanted = wanted;
    current = this;
    collector("");
    conf.setClass("mapreduce.job.outputformat.class", NewFormat.class, Object.class);
    for (String name : declared) {
      collector(name);
      // In the old API, NAME_PART belongs to the multi named output NAME.
      if (name.matches("[A-Za-z0-9]+(_[A-Za-z0-9]+)?") && !name.matches("part(_.*)?")) {
        declare("mapreduce.multipleoutputs", "mapreduce.multipleoutputs.namedOutput.", name.split("_")[0], NewFormat.class);
        declare("mo.namedOutputs", "mo.namedOutput.", name.split("_")[0], OldFormat.class);
        conf.setBoolean("mo.namedOutput." + name.split("_")[0] + ".multi", name.contains("_"));
      }
    }
  }

  private void declare(String list, String prefix, String name, Class<?> format) {
    conf.set(list, conf.get(list, "") + " " + name);
    conf.setClass(prefix + name + ".format", format, Object.class);
    conf.setIfUnset(prefix + name + ".key", Text.class.getName());
    conf.setIfUnset(prefix + name + ".value", Text.class.getName());
  }

  /** A pair is its key and its value as text, their types, and their contents where those are compared. */
  synchronized OutputCollector<Object, Object> collector(String name) {
    List<List<String>> own = pairs.computeIfAbsent(name, key -> new ArrayList<>());
    return (key, value) -> {
      synchronized (this) {
        own.add(Arrays.asList(text(key), text(value), type(key), type(value), contents(name + "\t0", key), contents(name + "\t1", value)));
      }
    };
  }

  private String contents(String column, Object item) {
    if (item == null || !wanted.containsKey(column)) {
      return null;
    }
    kinds.computeIfAbsent(column, key -> new ArrayList<>()).add(Kind.like(item));
    return Contents.of(copy(item));
  }

  /** What Hadoop would read back, and so without any field that is not written. */
  Object copy(Object item) {
    boolean isReadable = item instanceof Writable && !(item instanceof NullWritable)
        && Arrays.stream(item.getClass().getDeclaredConstructors()).anyMatch(each -> each.getParameterCount() == 0);
    return isReadable ? WritableUtils.clone((Writable) item, conf) : item;
  }

  Row written() {
    Row row = new Row();
    pairs.forEach(row::with);
    return row;
  }

  /** The expected keys and values as objects of the classes that were written, in the form of the pairs' contents. */
  Row expected() throws BadInput {
    Row row = new Row();
    for (Map.Entry<String, List<Literal>> column : wanted.entrySet()) {
      List<Kind> written = kinds.getOrDefault(column.getKey(), new ArrayList<>());
      List<String> texts = new ArrayList<>();
      for (Literal literal : column.getValue()) {
        texts.add(written.isEmpty() ? literal.toString() : contentsLike(written, texts.size(), literal));
      }
      row.with(column.getKey(), texts);
    }
    return row;
  }

  /**
   * Tries the type of the pair at the same place first. A field that does not come back from `write` and `readFields` stays
   * in what is expected, and so shows, unless the class's own `equals` leaves it out.
   */
  private String contentsLike(List<Kind> written, int place, Literal literal) throws BadInput {
    Kind first = written.get(Math.min(place, written.size() - 1));
    List<Kind> choices = new ArrayList<>(Arrays.asList(first, new Kind(first.raw)));
    choices.addAll(written);
    BadInput misfit = null;
    for (Kind kind : choices) {
      try {
        Object made = Writables.make(kind, literal);
        return Contents.of(made.equals(copy(made)) ? copy(made) : made);
      } catch (BadInput e) {
        misfit = misfit == null ? e : misfit;
      }
    }
    if (Scalars.MAKERS.containsKey(first.raw)) {
      return literal.toString();
    }
    throw new BadInput(misfit.getMessage().replace("the input", "the expected output"));
  }

  private static String text(Object item) {
    return item == null || item instanceof NullWritable ? null : item.toString();
  }

  private static String type(Object item) {
    return item == null ? "NullWritable" : item.getClass().getSimpleName();
  }

  public static final class NewFormat extends NullOutputFormat<Object, Object> {
    @Override
    public RecordWriter<Object, Object> getRecordWriter(TaskAttemptContext context) {
      String name = context.getConfiguration().get("mapreduce.output.basename");
      Outputs outputs = current;
      outputs.unclosed.add(name);
      return Tasks.writer(outputs.collector(name), () -> outputs.unclosed.remove(name));
    }
  }

  public static final class OldFormat extends org.apache.hadoop.mapred.lib.NullOutputFormat<Object, Object> {
    @Override
    public org.apache.hadoop.mapred.RecordWriter<Object, Object> getRecordWriter(FileSystem fs, JobConf job, String file, Progressable progress) {
      String name = file.replaceFirst("-[mr]-\\d+$", "");
      Outputs outputs = current;
      outputs.unclosed.add(name);
      OutputCollector<Object, Object> output = outputs.collector(name);
      return new org.apache.hadoop.mapred.RecordWriter<Object, Object>() {
        @Override
        public void write(Object key, Object value) throws IOException {
          output.collect(key, value);
        }

        @Override
        public void close(Reporter reporter) {
          outputs.unclosed.remove(name);
        }
      };
    }
  }
}
