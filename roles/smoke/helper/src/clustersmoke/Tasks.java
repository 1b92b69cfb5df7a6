package clustersmoke;

import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.lib.reduce.WrappedReducer;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.mapreduce.task.ReduceContextImpl;
import org.apache.hadoop.util.ReflectionUtils;

/** Runs one mapper or reducer, of either API, in Hadoop's own task contexts. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Tasks {
  private final JobConf conf;
  private final TaskReport report;

  Tasks(JobConf conf, TaskReport report) {
    this.conf = conf;
    this.report = report;
  }

  void map(Class<?> code, List<Object[]> pairs, OutputCollector output) throws Exception {
    TaskAttemptID id = begin(TaskType.MAP);
    Object instance = ReflectionUtils.newInstance(code, conf);
    if (instance instanceof Mapper) {
      FileSplit split = new FileSplit(report.getInputSplit().getPath(), 0, 0, new String[0]);
      MapContextImpl context = new MapContextImpl(conf, id, reader(pairs), writer(output, () -> { }), null, report, split);
      ((Mapper) instance).run(new WrappedMapper().getMapContext(context));
    } else {
      try (org.apache.hadoop.mapred.Mapper old = (org.apache.hadoop.mapred.Mapper) instance) {
        for (Object[] pair : pairs) {
          old.map(pair[0], pair[1], output, report);
        }
      }
    }
  }

  void reduce(Class<?> code, Shuffle input, OutputCollector output) throws Exception {
    TaskAttemptID id = begin(TaskType.REDUCE);
    Object instance = ReflectionUtils.newInstance(code, conf);
    boolean isEmpty = input.keyClass == null;
    Reducer.Context context = new WrappedReducer().getReducerContext(new ReduceContextImpl(
        conf, id, input, new GenericCounter(), new GenericCounter(), writer(output, () -> { }), null, report,
        input.groups(), isEmpty ? NullWritable.class : input.keyClass, isEmpty ? NullWritable.class : input.valueClass));
    if (instance instanceof Reducer) {
      ((Reducer) instance).run(context);
    } else {
      try (org.apache.hadoop.mapred.Reducer old = (org.apache.hadoop.mapred.Reducer) instance) {
        while (context.nextKey()) {
          // Only in the new API does the key change as the values are read.
          Object key = ReflectionUtils.copy(conf, context.getCurrentKey(), ReflectionUtils.newInstance(input.keyClass, conf));
          old.reduce(key, context.getValues().iterator(), output, report);
        }
      }
    }
  }

  /** Also tells the configuration which task this is, as a container's does. */
  private TaskAttemptID begin(TaskType type) {
    TaskAttemptID id = new TaskAttemptID("driver", 1, type, 0, 0);
    conf.set("mapreduce.task.attempt.id", id.toString());
    conf.set("mapreduce.task.id", id.getTaskID().toString());
    conf.setBoolean("mapreduce.task.ismap", type == TaskType.MAP);
    conf.setIfUnset("mapreduce.task.partition", "0");
    return id;
  }

  static RecordWriter writer(OutputCollector output, Runnable atClose) {
    return new RecordWriter() {
      @Override
      public void write(Object key, Object value) throws IOException {
        output.collect(key, value);
      }

      @Override
      public void close(TaskAttemptContext context) {
        atClose.run();
      }
    };
  }

  private static RecordReader reader(List<Object[]> pairs) {
    Iterator<Object[]> rest = pairs.iterator();
    return new RecordReader() {
      private Object[] pair;

      @Override
      public boolean nextKeyValue() {
        pair = rest.hasNext() ? rest.next() : null;
        return pair != null;
      }

      @Override
      public Object getCurrentKey() {
        return pair[0];
      }

      @Override
      public Object getCurrentValue() {
        return pair[1];
      }

      @Override
      public float getProgress() {
        return 0;
      }

      @Override
      public void initialize(InputSplit split, TaskAttemptContext context) {}

      @Override
      public void close() {}
    };
  }
}
