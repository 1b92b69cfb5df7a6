import java.io.ByteArrayInputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import javassist.ClassPool;
import javassist.CtClass;

/**
 * A Java agent that turns "listen on every interface" into "listen on loopback". The shuffle service and the
 * MapReduce application master have no setting for their listening address.
 */
public final class LoopbackOnly implements ClassFileTransformer {
  private static final String BIND = "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)V";

  public static void premain(String options, Instrumentation jvm) throws Exception {
    Class<?> sockets = Class.forName("sun.nio.ch.Net");
    LoopbackOnly patch = new LoopbackOnly();
    jvm.addTransformer(patch, true);
    jvm.retransformClasses(sockets);
    jvm.removeTransformer(patch);
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] code) {
    if (!"sun/nio/ch/Net".equals(name)) {
      return null;
    }
    try {
      CtClass sockets = ClassPool.getDefault().makeClass(new ByteArrayInputStream(code));
      sockets.getMethod("bind", BIND)
          .insertBefore("if ($3.isAnyLocalAddress()) $3 = java.net.InetAddress.getLoopbackAddress();");
      return sockets.toBytecode();
    } catch (Exception e) {
      // The JVM ignores a transformer's exception, and would then listen everywhere.
      e.printStackTrace();
      Runtime.getRuntime().halt(1);
      return null;
    }
  }
}
