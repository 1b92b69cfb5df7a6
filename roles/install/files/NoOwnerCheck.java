import java.io.ByteArrayInputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import javassist.CannotCompileException;
import javassist.ClassPool;
import javassist.CtClass;
import javassist.expr.ExprEditor;
import javassist.expr.MethodCall;

/**
 * A Java agent that lets the assembly run with Kerberos. Hadoop then checks who owns a task's local files, which takes
 * its native library and its setuid container executor. Maven Central has neither.
 */
public final class NoOwnerCheck extends ExprEditor implements ClassFileTransformer {
  public static void premain(String options, Instrumentation jvm) {
    jvm.addTransformer(new NoOwnerCheck());
  }

  @Override
  public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] code) {
    if (!"org/apache/hadoop/io/SecureIOUtils".equals(name)) {
      return null;
    }
    try {
      CtClass utilities = ClassPool.getDefault().makeClass(new ByteArrayInputStream(code));
      utilities.instrument(this);
      return utilities.toBytecode();
    } catch (Exception e) {
      e.printStackTrace();
      return null;
    }
  }

  @Override
  public void edit(MethodCall call) throws CannotCompileException {
    if (call.getMethodName().equals("isSecurityEnabled")) {
      call.replace("$_ = false;");
    }
  }
}
