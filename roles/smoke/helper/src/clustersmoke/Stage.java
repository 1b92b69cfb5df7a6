package clustersmoke;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** What one job would do in a driver test: mappers, a shuffle and a reducer, or a part of that. */
final class Stage {
  private final JobConf conf;
  private final DriverRequest.Part asked;
  private final TaskReport report;

  /** It changes `conf`. */
  Stage(JobConf conf, DriverRequest.Part asked, TaskReport report) {
    this.conf = conf;
    this.asked = asked;
    this.report = report;
  }

  /** `earlier` has the pairs of the stage before, or is null for the first. */
  void run(List<Object[]> earlier, OutputCollector<Object, Object> result) throws Exception {
    Class<?> combiner = find(asked, "combiner", Reducer.class, org.apache.hadoop.mapred.Reducer.class);
    Class<?> reducer = find(asked, "reducer", Reducer.class, org.apache.hadoop.mapred.Reducer.class);
    if (asked.settings.containsKey("sort")) {
      conf.setOutputKeyComparatorClass(find(asked, "sort", RawComparator.class, RawComparator.class).asSubclass(RawComparator.class));
    }
    if (asked.settings.containsKey("group")) {
      conf.setOutputValueGroupingComparator(find(asked, "group", RawComparator.class, RawComparator.class).asSubclass(RawComparator.class));
    }
    Tasks tasks = new Tasks(conf, report);
    Shuffle shuffle = new Shuffle(conf);
    boolean isGrouped = false;
    for (DriverRequest.Part source : asked.sources) {
      Class<?> mapper = find(source, "mapper", Mapper.class, org.apache.hadoop.mapred.Mapper.class);
      report.input = new Path(source.settings.get("path"));
      conf.set("mapreduce.map.input.file", source.settings.get("path"));
      List<Object[]> pairs = earlier != null ? earlier : pairs(source, mapper == null ? reducer : mapper, mapper != null);
      if (mapper == null) {
        isGrouped = earlier == null;
        for (int i = 0; i < pairs.size(); i++) {
          shuffle.add(pairs.get(i)[0], pairs.get(i)[1], isGrouped && source.records.get(i)[0].equals("pair"));
        }
      } else if (combiner == null) {
        tasks.map(mapper, pairs, reducer == null ? result : shuffle);
      } else {
        Shuffle own = new Shuffle(conf);
        tasks.map(mapper, pairs, own);
        if (shuffle.keyClass == null) {  // a combiner must write what the mapper does
          shuffle.keyClass = own.keyClass;
          shuffle.valueClass = own.valueClass;
        }
        tasks.reduce(combiner, own.sorted(conf, false), shuffle);
      }
    }
    if (reducer != null) {
      tasks.reduce(reducer, isGrouped ? shuffle : shuffle.sorted(conf, true), result);
    }
  }

  private Class<?> find(DriverRequest.Part part, String role, Class<?> api, Class<?> oldApi) throws BadInput {
    if (!part.settings.containsKey(role)) {
      return null;
    }
    Class<?> found = UserJars.find(conf.getClassLoader(), part.settings.get(role));
    if (!api.isAssignableFrom(found) && !oldApi.isAssignableFrom(found)) {
      throw new BadInput("the class " + part.settings.get(role) + " is no " + api.getSimpleName());
    }
    return found;
  }

  /** Where the class does not show its types, they are those that a text file gives. */
  private List<Object[]> pairs(DriverRequest.Part source, Class<?> code, boolean isMapper) throws BadInput {
    Class<?> newApi = isMapper ? Mapper.class : Reducer.class;
    Class<?> api = newApi.isAssignableFrom(code) ? newApi : isMapper ? org.apache.hadoop.mapred.Mapper.class : org.apache.hadoop.mapred.Reducer.class;
    boolean isNamed = source.settings.containsKey("key_type");
    Kind key = isNamed ? Kind.named(source.settings.get("key_type"), conf.getClassLoader()) : Kind.inferred(code, api, 0, isMapper ? LongWritable.class : Text.class);
    Kind value = isNamed ? Kind.named(source.settings.get("value_type"), conf.getClassLoader()) : Kind.inferred(code, api, 1, Text.class);
    List<Object[]> pairs = new ArrayList<>();
    for (String[] words : source.records) {
      boolean hasNoKey = words[0].equals("line") && key.raw == NullWritable.class;
      pairs.add(new Object[] {hasNoKey ? NullWritable.get() : Writables.make(key, Literal.parse(words[1])), Writables.make(value, Literal.parse(words[2]))});
    }
    return pairs;
  }
}
