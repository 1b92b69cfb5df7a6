package clustersmoke;

import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** A Spark job. It calls Spark by reflection, so that one class serves every release from 2.0 on. */
public final class SparkQuery {
  /** The arguments are a query in base64, the folder for its rows, and perhaps a CSV file that the query calls `pairs`. */
  public static void main(String[] args) throws Exception {
    Object builder = Class.forName("org.apache.spark.sql.SparkSession").getMethod("builder").invoke(null);
    Object spark = call(builder, "getOrCreate");
    if (args.length > 2) {
      call(call(call(spark, "read"), "csv", args[2]), "createOrReplaceTempView", "pairs");
    }
    // YARN starts the driver through a shell, which would read a query's quotes and backticks.
    String query = new String(Base64.getDecoder().decode(args[0]), StandardCharsets.UTF_8);
    call(call(call(spark, "sql", query), "write"), "csv", args[1]);
    call(spark, "stop");
  }

  private static Object call(Object target, String method) throws Exception {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static Object call(Object target, String method, String argument) throws Exception {
    return target.getClass().getMethod(method, String.class).invoke(target, argument);
  }
}
