package clustersmoke;

/** A Spark job with a shuffle. It calls Spark by reflection, so that one class serves every release from 2.0 on. */
public final class SparkSums {
  /** The arguments are a CSV file of keys and numbers, and the folder for the sums. */
  public static void main(String[] args) throws Exception {
    Object builder = Class.forName("org.apache.spark.sql.SparkSession").getMethod("builder").invoke(null);
    Object spark = call(builder, "getOrCreate");
    call(call(call(spark, "read"), "csv", args[0]), "createOrReplaceTempView", "pairs");
    Object sums = call(spark, "sql", "SELECT _c0, SUM(CAST(_c1 AS BIGINT)) FROM pairs GROUP BY _c0");
    call(call(sums, "write"), "csv", args[1]);
    call(spark, "stop");
  }

  private static Object call(Object target, String method) throws Exception {
    return target.getClass().getMethod(method).invoke(target);
  }

  private static Object call(Object target, String method, String argument) throws Exception {
    return target.getClass().getMethod(method, String.class).invoke(target, argument);
  }
}
