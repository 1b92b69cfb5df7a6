package clustersmoke;

import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.log4j.Appender;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;

/**
 * One driver test: pairs go through a mapper, a reducer or both, with no job.
 *
 * <p>The request is triples of words. `jar`, `property`, `line` (an offset and a text), `pair`, and `more` (a key
 * and another of its values) can repeat. Any other first word is a setting, with its value second.
 */
final class Driver {
  private final Map<String, String> settings = new HashMap<>();
  private final List<String[]> input = new ArrayList<>();
  private final List<List<String>> output = new ArrayList<>();
  private final JobConf conf;

  Driver(Configuration site, String[] request) throws Exception {
    conf = new JobConf(site);
    conf.set("fs.defaultFS", "file:///");
    List<String> jars = new ArrayList<>();
    for (int i = 0; i < request.length; i += 3) {
      if (request[i].equals("jar")) {
        jars.add(request[i + 1]);
      } else if (request[i].equals("property")) {
        conf.set(request[i + 1], request[i + 2]);
      } else if (request[i].matches("line|pair|more")) {
        input.add(Arrays.copyOfRange(request, i, i + 3));
      } else {
        settings.put(request[i], request[i + 1]);
      }
    }
    conf.setClassLoader(UserJars.loader(jars));
  }

  /** What the code prints or logs goes to System.err. */
  Row run() throws BadInput {
    TaskReport report = new TaskReport(new Path(settings.get("path")));
    conf.set("mapreduce.map.input.file", settings.get("path"));
    Writer log = new OutputStreamWriter(System.err, StandardCharsets.UTF_8);
    Appender appender = new WriterAppender(new PatternLayout("%p %c{1}: %m%n"), log);
    Logger.getRootLogger().addAppender(appender);
    Thread.currentThread().setContextClassLoader(conf.getClassLoader());
    List<String> thrown = new ArrayList<>();
    try {
      runTasks(new Tasks(conf, report));
    } catch (BadInput e) {
      throw e;
    } catch (Throwable e) {
      for (Throwable cause = e; cause != null && thrown.size() < 10; cause = cause.getCause()) {
        boolean onlyWraps = cause instanceof InvocationTargetException || cause.getCause() instanceof InvocationTargetException;
        if (!onlyWraps) {
          thrown.add(cause + place(cause));
        }
      }
    } finally {
      Thread.currentThread().setContextClassLoader(Driver.class.getClassLoader());
      Logger.getRootLogger().removeAppender(appender);
    }
    return new Row().with("pairs", output).with("thrown", thrown).with("status", report.status)
        .with("counters", TaskReport.rows(report.counters));
  }

  private void runTasks(Tasks tasks) throws Exception {
    Class<?> mapper = find("mapper", Mapper.class, org.apache.hadoop.mapred.Mapper.class);
    Class<?> combiner = find("combiner", Reducer.class, org.apache.hadoop.mapred.Reducer.class);
    Class<?> reducer = find("reducer", Reducer.class, org.apache.hadoop.mapred.Reducer.class);
    if (settings.containsKey("sort")) {
      conf.setOutputKeyComparatorClass(find("sort", RawComparator.class, RawComparator.class).asSubclass(RawComparator.class));
    }
    if (settings.containsKey("group")) {
      conf.setOutputValueGroupingComparator(find("group", RawComparator.class, RawComparator.class).asSubclass(RawComparator.class));
    }
    OutputCollector<Object, Object> result = (key, value) -> output.add(Arrays.asList(text(key), text(value), type(key), type(value)));

    Shuffle shuffle = new Shuffle(conf);
    if (mapper == null) {
      List<Object[]> pairs = pairs(reducer, Reducer.class.isAssignableFrom(reducer) ? Reducer.class : org.apache.hadoop.mapred.Reducer.class);
      for (int i = 0; i < pairs.size(); i++) {
        shuffle.add(pairs.get(i)[0], pairs.get(i)[1], input.get(i)[0].equals("pair"));
      }
      tasks.reduce(reducer, shuffle, result);
      return;
    }
    List<Object[]> pairs = pairs(mapper, Mapper.class.isAssignableFrom(mapper) ? Mapper.class : org.apache.hadoop.mapred.Mapper.class);
    tasks.map(mapper, pairs, reducer == null ? result : shuffle);
    if (combiner != null) {
      Shuffle combined = new Shuffle(conf);
      tasks.reduce(combiner, shuffle.sorted(conf, false), combined);
      shuffle = combined;
    }
    if (reducer != null) {
      tasks.reduce(reducer, shuffle.sorted(conf, true), result);
    }
  }

  private Class<?> find(String role, Class<?> api, Class<?> oldApi) throws BadInput {
    if (!settings.containsKey(role)) {
      return null;
    }
    Class<?> found = UserJars.find(conf.getClassLoader(), settings.get(role));
    if (!api.isAssignableFrom(found) && !oldApi.isAssignableFrom(found)) {
      throw new BadInput("the class " + settings.get(role) + " is no " + api.getSimpleName());
    }
    return found;
  }

  /** Where the class does not show its types, they are those that a text file gives. */
  private List<Object[]> pairs(Class<?> code, Class<?> api) throws BadInput {
    String usualKey = api.getSimpleName().equals("Mapper") ? "LongWritable" : "Text";
    String keyType = settings.getOrDefault("key_type", Writables.inferred(code, api, 0, usualKey));
    String valueType = settings.getOrDefault("value_type", Writables.inferred(code, api, 1, "Text"));
    List<Object[]> pairs = new ArrayList<>();
    for (String[] words : input) {
      String key = words[0].equals("line") && keyType.equals("NullWritable") ? "" : words[1];
      pairs.add(new Object[] {Writables.make(keyType, key), Writables.make(valueType, words[2])});
    }
    return pairs;
  }

  private static String text(Object item) {
    return item == null || item instanceof NullWritable ? null : item.toString();
  }

  private static String type(Object item) {
    return item == null ? "NullWritable" : item.getClass().getSimpleName();
  }

  /** The innermost frame that is neither Java's nor Hadoop's. */
  private static String place(Throwable problem) {
    return Arrays.stream(problem.getStackTrace())
        .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.apache\\.hadoop|clustersmoke)\\..*"))
        .findFirst().map(frame -> " at " + frame).orElse("");
  }
}
