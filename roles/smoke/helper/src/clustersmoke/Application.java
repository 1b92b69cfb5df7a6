package clustersmoke;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.yarn.api.ApplicationMasterProtocol;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateRequest;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.protocolrecords.FinishApplicationMasterRequest;
import org.apache.hadoop.yarn.api.protocolrecords.RegisterApplicationMasterRequest;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.api.records.YarnApplicationAttemptState;
import org.apache.hadoop.yarn.client.ClientRMProxy;
import org.apache.hadoop.yarn.client.api.NMTokenCache;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.util.YarnClientUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.util.Records;

/**
 * A YARN application whose ApplicationMaster is this JVM, so that it depends on no node. It speaks the protocol itself,
 * because AMRMClient works out racks from the client's topology, which can differ from the ResourceManager's.
 */
final class Application {
  static final int AM_MB = 384;

  final ApplicationId id;
  /** Whether the scheduler counts a node's cores as well as its memory. */
  final boolean countsCores;
  private final ApplicationMasterProtocol scheduler;
  private final byte[] tokens;
  private final AmTokenRelay relay;
  private int responseId;

  /** With Kerberos, the ApplicationMaster needs a container. See AmTokenRelay. */
  static boolean needsContainer() {
    return UserGroupInformation.isSecurityEnabled();
  }

  /**
   * Kills the application and throws TimeoutException if it is not launched by `deadline`, or when `mayWait` says no.
   * That is asked again and again while the ApplicationMaster waits for its container.
   */
  Application(Configuration conf, YarnClient yarn, Path scratch, TaskLaunch task, long deadline, RequestPacer pacer,
      Callable<Boolean> mayWait) throws Exception {
    ApplicationSubmissionContext context = Submission.create(conf, yarn, "a container on every node");
    relay = needsContainer() ? new AmTokenRelay(conf, scratch) : null;
    tokens = tokens(conf, scratch, task);
    ContainerLaunchContext launch = launchContext();
    if (relay != null) {
      relay.describe(launch, task.files.get(TaskLaunch.JAR));
      context.setResource(Resource.newInstance(AM_MB, 1));
      pacer.begins();
    }
    context.setUnmanagedAM(relay == null);
    context.setAMContainerSpec(launch);
    id = yarn.submitApplication(context);
    Token<?> token = awaitToken(yarn, deadline, pacer, mayWait);
    token.setService(ClientRMProxy.getAMRMTokenService(conf));
    UserGroupInformation.getCurrentUser().addToken(token);
    scheduler = ClientRMProxy.createRMProxy(conf, ApplicationMasterProtocol.class);
    countsCores = scheduler.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", -1, ""))
        .getSchedulerResourceTypes().toString().contains("CPU");
  }

  ContainerLaunchContext launchContext() {
    ContainerLaunchContext launch = Records.newRecord(ContainerLaunchContext.class);
    launch.setTokens(ByteBuffer.wrap(tokens));
    return launch;
  }

  /** With Kerberos, a NodeManager needs the user's tokens for the files and the logs. The ResourceManager cancels them. */
  private static byte[] tokens(Configuration conf, Path scratch, TaskLaunch task) throws Exception {
    Credentials credentials = new Credentials();
    if (UserGroupInformation.isSecurityEnabled()) {
      List<Path> paths = new ArrayList<>(Arrays.asList(scratch, new Path(conf.get(YarnConfiguration.NM_REMOTE_APP_LOG_DIR, "/"))));
      for (LocalResource file : task.files.values()) {
        paths.add(file.getResource().toPath());
      }
      for (Path path : paths) {
        path.getFileSystem(conf).addDelegationTokens(YarnClientUtils.getRmPrincipal(conf), credentials);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    credentials.writeTokenStorageToStream(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  AllocateResponse heartbeat(List<ResourceRequest> asks, List<ContainerId> releases) throws Exception {
    AllocateResponse response =
        scheduler.allocate(AllocateRequest.newInstance(responseId, 0, new ArrayList<>(asks), new ArrayList<>(releases), null));
    responseId = response.getResponseId();
    response.getNMTokens().forEach(token -> NMTokenCache.setNMToken(token.getNodeId().toString(), token.getToken()));
    return response;
  }

  void finish() throws Exception {
    scheduler.finishApplicationMaster(FinishApplicationMasterRequest.newInstance(FinalApplicationStatus.SUCCEEDED, "", ""));
    if (relay != null) {
      relay.dismiss();
    }
  }

  private Token<?> awaitToken(YarnClient yarn, long deadline, RequestPacer pacer, Callable<Boolean> mayWait) throws Exception {
    boolean wasWaiting = false;
    while (true) {
      ApplicationReport report = yarn.getApplicationReport(id);
      if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
        throw new IllegalStateException(report.getDiagnostics());
      }
      boolean isWaiting = relay != null && Submission.isUnplaced(yarn, report);
      if (isWaiting && !wasWaiting) {
        pacer.begins();  // also when the ResourceManager tries again after a failed attempt
      } else if (wasWaiting) {
        pacer.stood();
      }
      wasWaiting = isWaiting;
      Token<?> token = isWaiting ? null : amToken(yarn, report);
      if (token != null) {
        return token;
      }
      if (System.currentTimeMillis() > deadline || isWaiting && !mayWait.call()) {
        yarn.killApplication(id);  // the only way to withdraw the request for an ApplicationMaster
        pacer.stood();
        throw new TimeoutException();
      }
      Thread.sleep(200);
    }
  }

  /** The ApplicationMaster's token, or null until the ResourceManager has launched the application. */
  private Token<?> amToken(YarnClient yarn, ApplicationReport report) throws Exception {
    if (relay != null) {
      return relay.token();
    }
    boolean isLaunched = Submission.attemptState(yarn, report) == YarnApplicationAttemptState.LAUNCHED;
    return report.getAMRMToken() != null && isLaunched ? yarn.getAMRMToken(id) : null;
  }
}
