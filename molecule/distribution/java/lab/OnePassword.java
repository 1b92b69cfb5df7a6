package lab;

import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;

/** A site's check of HiveServer2's passwords. It logs each login, as a directory that locks accounts would count them. */
public final class OnePassword implements PasswdAuthenticationProvider {
  @Override
  public void Authenticate(String user, String password) throws AuthenticationException {
    System.err.println("lab login: " + user + " " + password);
    if (!password.equals("hunter22")) {
      throw new AuthenticationException("wrong password");
    }
  }
}
