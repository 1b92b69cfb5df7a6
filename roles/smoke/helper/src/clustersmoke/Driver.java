package clustersmoke;

import java.io.OutputStreamWriter;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.log4j.Appender;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;
import org.apache.log4j.WriterAppender;

/** One driver test: pairs go through mappers and reducers, with no job. What the code prints or logs goes to System.err. */
final class Driver {
  private final DriverRequest request;
  private final JobConf conf;
  private final TaskReport report = new TaskReport();

  Driver(Configuration site, String[] words) {
    request = new DriverRequest(words);
    conf = new JobConf(site);
    conf.set("fs.defaultFS", "file:///");
    request.properties.forEach(conf::set);
  }

  /** Each test has a class loader of its own, and so its own static fields. The JVM's own state is put back. */
  Row run(String folder) throws Exception {
    Properties properties = (Properties) System.getProperties().clone();
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    Writer log = new OutputStreamWriter(System.err, StandardCharsets.UTF_8);
    Appender appender = new WriterAppender(new PatternLayout("%p %c{1}: %m%n"), log);
    Logger.getRootLogger().addAppender(appender);
    try (URLClassLoader loader = UserJars.loader(request.jars); SideFiles sideFiles = new SideFiles(conf, folder)) {
      conf.setClassLoader(loader);
      Thread.currentThread().setContextClassLoader(loader);
      sideFiles.localize(request.files, request.archives);
      Outputs outputs = new Outputs(conf, request.outputs, request.wanted);
      List<String> thrown = thrownBy(outputs);
      return new Row().with("outputs", outputs.written()).with("wanted", outputs.expected()).with("unclosed", new ArrayList<>(outputs.unclosed))
          .with("thrown", thrown).with("status", report.status).with("counters", TaskReport.rows(report.counters));
    } finally {
      Thread.currentThread().setContextClassLoader(Driver.class.getClassLoader());
      Logger.getRootLogger().removeAppender(appender);
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
      System.setProperties(properties);
    }
  }

  /** Runs the stages, and gives the exception that ended them, with its causes. */
  private List<String> thrownBy(Outputs outputs) throws BadInput {
    List<String> thrown = new ArrayList<>();
    try {
      List<Object[]> earlier = null;
      for (DriverRequest.Part asked : request.stages) {
        List<Object[]> pairs = new ArrayList<>();
        boolean isLast = asked == request.stages.get(request.stages.size() - 1);
        new Stage(new JobConf(conf), asked, report)
            .run(earlier, isLast ? outputs.collector("") : (key, value) -> pairs.add(new Object[] {outputs.copy(key), outputs.copy(value)}));
        earlier = pairs;
      }
    } catch (BadInput e) {
      throw e;
    } catch (Throwable e) {
      for (Throwable cause = e; cause != null && thrown.size() < 10; cause = cause.getCause()) {
        boolean onlyWraps = cause instanceof InvocationTargetException || cause.getCause() instanceof InvocationTargetException;
        if (!onlyWraps) {
          thrown.add(cause + place(cause));
        }
      }
    }
    return thrown;
  }

  /** The innermost frame that is neither Java's nor Hadoop's. */
  private static String place(Throwable problem) {
    return Arrays.stream(problem.getStackTrace())
        .filter(frame -> !frame.getClassName().matches("(java|jdk|sun|org\\.apache\\.hadoop|clustersmoke)\\..*"))
        .findFirst().map(frame -> " at " + frame).orElse("");
  }
}
