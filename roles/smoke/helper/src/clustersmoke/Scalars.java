package clustersmoke;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.VLongWritable;
import org.apache.hadoop.util.StringUtils;

/** The types that are made from one piece of text. A maker throws IllegalArgumentException for text that does not fit. */
final class Scalars {
  static final Map<Class<?>, Function<String, ?>> MAKERS = new HashMap<>();

  static {
    add(String.class, String.class, text -> text, Text.class, Text::new);
    add(byte.class, Byte.class, Byte::valueOf, ByteWritable.class, ByteWritable::new);
    add(short.class, Short.class, Short::valueOf, ShortWritable.class, ShortWritable::new);
    add(int.class, Integer.class, Integer::valueOf, IntWritable.class, IntWritable::new);
    add(int.class, Integer.class, Integer::valueOf, VIntWritable.class, VIntWritable::new);
    add(long.class, Long.class, Long::valueOf, LongWritable.class, LongWritable::new);
    add(long.class, Long.class, Long::valueOf, VLongWritable.class, VLongWritable::new);
    add(float.class, Float.class, text -> finite(Float.valueOf(text), text), FloatWritable.class, FloatWritable::new);
    add(double.class, Double.class, text -> finite(Double.valueOf(text), text), DoubleWritable.class, DoubleWritable::new);
    add(boolean.class, Boolean.class, text -> Boolean.valueOf(matching(text, "(?i)true|false")), BooleanWritable.class, BooleanWritable::new);
    add(byte[].class, byte[].class, Scalars::fromHex, BytesWritable.class, BytesWritable::new);
    MAKERS.put(char.class, text -> matching(text, "(?s).").charAt(0));
    MAKERS.put(BigDecimal.class, BigDecimal::new);
    MAKERS.put(BigInteger.class, BigInteger::new);
    MAKERS.put(NullWritable.class, text -> {
      matching(text, "|null|~");
      return NullWritable.get();
    });
  }

  private static <T> void add(Class<?> primitive, Class<T> boxed, Function<String, T> parse, Class<?> writable, Function<T, ?> wrap) {
    MAKERS.put(primitive, parse);
    MAKERS.put(boxed, parse);
    MAKERS.put(writable, parse.andThen(wrap));
  }

  private static byte[] fromHex(String text) {
    return StringUtils.hexStringToByte(matching(text.replace(" ", ""), "(\\p{XDigit}{2})*+"));
  }

  private static String matching(String text, String pattern) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException();
    }
    return text;
  }

  private static <T extends Number> T finite(T number, String text) {
    matching(text, Double.isInfinite(number.doubleValue()) ? "[+-]?Infinity" : ".*");
    return number;
  }
}
