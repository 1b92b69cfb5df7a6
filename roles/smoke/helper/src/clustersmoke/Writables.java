package clustersmoke;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.ArrayWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/** Makes a driver test's keys and values from what the suite writes. */
@SuppressWarnings({"rawtypes", "unchecked"})
final class Writables {
  /** Hadoop cannot read a plain ArrayWritable back, since nothing says what it holds. */
  static final class Elements extends ArrayWritable {
    private static Class<? extends Writable> held;

    Elements() {
      super(held);
    }
  }

  static Object make(Kind given, Literal literal) throws BadInput {
    boolean isVague = given.raw.isAssignableFrom(Text.class);
    Kind kind = isVague ? Kind.TEXT : given;
    Class<?> type = kind.raw;
    try {
      if (literal.isText() && (Scalars.MAKERS.containsKey(type) || type.isEnum())) {
        return type.isEnum() ? Enum.valueOf((Class) type, literal.text) : Scalars.MAKERS.get(type).apply(literal.text);
      } else if (literal.kind == 'm' && Map.class.isAssignableFrom(type)) {
        return map(kind, literal);
      } else if (literal.kind == 'l' && (type.isArray() || Collection.class.isAssignableFrom(type))) {
        return sequence(kind, literal);
      } else if (literal.kind == 'l' && holdsOnlyElements(type)) {
        return elements(kind, literal);
      } else if (!Scalars.MAKERS.containsKey(type) && !type.isEnum() && !type.isArray() && !Modifier.isAbstract(type.getModifiers())) {
        return literal.kind == 'm' ? withFields(kind, literal) : constructed(kind, literal);
      }
    } catch (IllegalArgumentException e) {
      throw misfit(type, literal);
    }
    throw misfit(type, literal);
  }

  private static BadInput misfit(Class<?> type, Literal literal) {
    String name = type.getSimpleName();
    return new BadInput("the input '" + literal + "' does not fit a" + (name.matches("(?i)[aeio].*") ? "n " : " ") + name
        + (literal.isText() ? "" : "; for an input, name its class in `types`"));
  }

  private static Map map(Kind kind, Literal literal) throws BadInput {
    Map map = kind.raw.isInterface() ? new LinkedHashMap() : (Map) withoutArguments(kind.raw);
    for (int i = 0; i < literal.items.size(); i += 2) {
      map.put(make(kind.part(0), literal.items.get(i)), make(kind.part(1), literal.items.get(i + 1)));
    }
    return map;
  }

  private static Object sequence(Kind kind, Literal literal) throws BadInput {
    if (kind.raw.isArray()) {
      return array(new Kind(kind.raw.getComponentType()), literal);
    }
    Collection items = !kind.raw.isInterface() ? (Collection) withoutArguments(kind.raw) : kind.raw == Set.class ? new LinkedHashSet() : new ArrayList();
    for (Literal item : literal.items) {
      items.add(make(kind.part(0), item));
    }
    return items;
  }

  private static Object array(Kind of, Literal literal) throws BadInput {
    Object array = Array.newInstance(of.raw, literal.items.size());
    for (int i = 0; i < literal.items.size(); i++) {
      Array.set(array, i, make(of, literal.items.get(i)));
    }
    return array;
  }

  private static boolean holdsOnlyElements(Class<?> type) {
    return ArrayWritable.class.isAssignableFrom(type) && fieldsOf(type).isEmpty();
  }

  private static ArrayWritable elements(Kind kind, Literal literal) throws BadInput {
    if (kind.raw == ArrayWritable.class) {
      Elements.held = (Class<? extends Writable>) kind.part(0).raw;
    }
    ArrayWritable elements = kind.raw == ArrayWritable.class ? new Elements() : (ArrayWritable) withoutArguments(kind.raw);
    elements.set((Writable[]) array(new Kind(elements.getValueClass()), literal));
    return elements;
  }

  /** Of the constructors that fit, the one that takes the most of the unquoted arguments as something other than text. */
  private static Object constructed(Kind kind, Literal literal) throws BadInput {
    List<Literal> arguments = literal.isText() ? Collections.singletonList(literal) : literal.items;
    List<Constructor<?>> all = Arrays.stream(kind.raw.getDeclaredConstructors()).filter(each -> !each.isSynthetic())
        .sorted(Comparator.comparing((Constructor<?> each) -> distance(each, arguments)).thenComparing(Constructor::toString))
        .collect(Collectors.toList());
    for (Constructor<?> each : all) {
      // A copy constructor would lead back here for ever.
      if (each.getParameterCount() == arguments.size() && !Arrays.equals(each.getParameterTypes(), new Class<?>[] {kind.raw})) {
        Object[] values = new Object[arguments.size()];
        try {
          for (int i = 0; i < values.length; i++) {
            values[i] = member(kind.of(each.getParameters()[i].getParameterizedType()), arguments.get(i));
          }
        } catch (BadInput e) {
          continue;
        }
        return call(each, values, literal);
      }
    }
    throw new BadInput("the input '" + literal + "' fits no constructor of " + kind.raw.getSimpleName() + ", which has "
        + all.stream().map(each -> Arrays.stream(each.getParameterTypes()).map(Class::getSimpleName).collect(Collectors.joining(", ", "(", ")")))
            .sorted().collect(Collectors.joining(" and ")));
  }

  private static int distance(Constructor<?> constructor, List<Literal> arguments) {
    int distance = 0;
    for (int i = 0; i < Math.min(arguments.size(), constructor.getParameterCount()); i++) {
      Class<?> type = constructor.getParameterTypes()[i];
      boolean takesText = type == String.class || type == Text.class;
      distance += takesText != (arguments.get(i).kind == 'q') ? 2 : type == double.class || type == float.class ? 1 : 0;
    }
    return distance;
  }

  /** For a class that is filled through setters. */
  private static Object withFields(Kind kind, Literal literal) throws BadInput {
    Object made = withoutArguments(kind.raw);
    Map<String, Field> fields = fieldsOf(kind.raw);
    for (int i = 0; i < literal.items.size(); i += 2) {
      Field field = fields.get(literal.items.get(i).text);
      if (field == null) {
        throw new BadInput(kind.raw.getSimpleName() + " has no field " + literal.items.get(i) + "; it has " + String.join(", ", fields.keySet()));
      }
      try {
        field.setAccessible(true);
        field.set(made, member(kind.of(field.getGenericType()), literal.items.get(i + 1)));
      } catch (IllegalAccessException e) {
        throw new BadInput("the field " + field.getName() + " cannot be set: " + e.getMessage());
      }
    }
    return made;
  }

  private static Object member(Kind kind, Literal literal) throws BadInput {
    return literal.isNull() && !kind.raw.isPrimitive() && kind.raw != NullWritable.class ? null : make(kind, literal);
  }

  /** The fields of each instance that the user's own classes declare, less a configuration. */
  static Map<String, Field> fieldsOf(Class<?> type) {
    Map<String, Field> fields = new LinkedHashMap<>();
    for (Class<?> each = type; each != null && !each.getName().matches("(java|org\\.apache\\.hadoop\\.io)\\..*"); each = each.getSuperclass()) {
      Arrays.stream(each.getDeclaredFields())
          .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && !Configuration.class.isAssignableFrom(field.getType()))
          .forEach(field -> fields.putIfAbsent(field.getName(), field));
    }
    return fields;
  }

  private static Object withoutArguments(Class<?> type) throws BadInput {
    try {
      return call(type.getDeclaredConstructor(), new Object[0], "[]");
    } catch (NoSuchMethodException e) {
      throw new BadInput(type.getSimpleName() + " has no constructor without arguments, so give the list of a constructor's arguments");
    }
  }

  private static Object call(Constructor<?> constructor, Object[] values, Object shown) throws BadInput {
    try {
      constructor.setAccessible(true);
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException | RuntimeException e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      throw new BadInput("the constructor of " + constructor.getDeclaringClass().getSimpleName() + " refuses the input '" + shown + "': " + Row.describe(cause));
    }
  }
}
