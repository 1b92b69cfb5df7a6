package clustersmoke;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.counters.CounterGroupBase;

/** Collects the counters and the status that code of either API reports. */
final class TaskReport extends StatusReporter implements Reporter {
  final Counters counters = new Counters();
  String status = "";
  Path input;

  static List<Row> rows(Iterable<? extends CounterGroupBase<? extends Counter>> groups) {
    List<Row> rows = new ArrayList<>();
    for (CounterGroupBase<? extends Counter> group : groups) {
      for (Counter counter : group) {
        rows.add(new Row().with("group", group.getName()).with("name", counter.getName()).with("value", counter.getValue()));
      }
    }
    return rows;
  }

  @Override
  public Counters.Counter getCounter(Enum<?> name) {
    return counters.findCounter(name);
  }

  @Override
  public Counters.Counter getCounter(String group, String name) {
    return counters.findCounter(group, name);
  }

  @Override
  public void incrCounter(Enum<?> name, long amount) {
    getCounter(name).increment(amount);
  }

  @Override
  public void incrCounter(String group, String name, long amount) {
    getCounter(group, name).increment(amount);
  }

  @Override
  public void setStatus(String status) {
    this.status = status;
  }

  @Override
  public FileSplit getInputSplit() {
    return new FileSplit(input, 0, 0, new String[0]);
  }

  @Override
  public void progress() {}

  @Override
  public float getProgress() {
    return 0;
  }
}
