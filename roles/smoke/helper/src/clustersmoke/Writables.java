package clustersmoke;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.StringUtils;

/** Makes a driver test's input from text, and works out which types a class takes. */
final class Writables {
  private static final Map<String, Function<String, Writable>> MAKERS = new LinkedHashMap<>();

  static {
    MAKERS.put("Text", Text::new);
    MAKERS.put("ByteWritable", text -> new ByteWritable(Byte.parseByte(text)));
    MAKERS.put("ShortWritable", text -> new ShortWritable(Short.parseShort(text)));
    MAKERS.put("IntWritable", text -> new IntWritable(Integer.parseInt(text)));
    MAKERS.put("VIntWritable", text -> new VIntWritable(Integer.parseInt(text)));
    MAKERS.put("LongWritable", text -> new LongWritable(Long.parseLong(text)));
    MAKERS.put("VLongWritable", text -> new VLongWritable(Long.parseLong(text)));
    MAKERS.put("FloatWritable", text -> new FloatWritable(finite(Float.parseFloat(text), text).floatValue()));
    MAKERS.put("DoubleWritable", text -> new DoubleWritable(finite(Double.parseDouble(text), text).doubleValue()));
    MAKERS.put("BooleanWritable", text -> new BooleanWritable(Boolean.parseBoolean(matching(text, "(?i)true|false"))));
    MAKERS.put("BytesWritable", text -> new BytesWritable(StringUtils.hexStringToByte(matching(text.replace(" ", ""), "(\\p{XDigit}{2})*+"))));
    MAKERS.put("NullWritable", text -> {
      matching(text, "|null|~");
      return NullWritable.get();
    });
  }

  static Writable make(String type, String text) throws BadInput {
    if (!MAKERS.containsKey(type)) {
      throw new BadInput("input cannot be given as " + type + "; the types are " + String.join(", ", MAKERS.keySet()));
    }
    try {
      return MAKERS.get(type).apply(text);
    } catch (IllegalArgumentException e) {
      throw new BadInput("the input '" + text + "' does not fit a" + (type.startsWith("I") ? "n " : " ") + type);
    }
  }

  /** The simple name of the class that `code` gives for a type parameter of `api`, or else `otherwise`. */
  static String inferred(Class<?> code, Class<?> api, int position, String otherwise) {
    Map<Type, Type> bindings = new HashMap<>();
    bind(code, bindings);
    Type type = api.getTypeParameters()[position];
    while (type instanceof TypeVariable && bindings.containsKey(type)) {
      type = bindings.get(type);
    }
    boolean isShown = type instanceof Class && type != Object.class && !((Class<?>) type).isInterface();
    return isShown ? ((Class<?>) type).getSimpleName() : otherwise;
  }

  private static void bind(Type type, Map<Type, Type> bindings) {
    Class<?> raw = (Class<?>) (type instanceof ParameterizedType ? ((ParameterizedType) type).getRawType() : type);
    for (int i = 0; type instanceof ParameterizedType && i < raw.getTypeParameters().length; i++) {
      bindings.put(raw.getTypeParameters()[i], ((ParameterizedType) type).getActualTypeArguments()[i]);
    }
    for (Type parent : raw.getGenericInterfaces()) {
      bind(parent, bindings);
    }
    if (raw.getGenericSuperclass() != null) {
      bind(raw.getGenericSuperclass(), bindings);
    }
  }

  private static String matching(String text, String pattern) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException();
    }
    return text;
  }

  private static Number finite(Number number, String text) {
    matching(text, Double.isInfinite(number.doubleValue()) ? "[+-]?Infinity" : ".*");
    return number;
  }
}
