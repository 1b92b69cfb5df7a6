package clustersmoke;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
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
 * A YARN application whose master is this JVM, so that it depends on no node. It speaks the protocol itself,
 * because AMRMClient works out racks from the client's topology, which can differ from the ResourceManager's.
 */
final class Application {
  final ApplicationId id;
  private final ApplicationMasterProtocol scheduler;
  private final byte[] tokens;
  private final Courier courier;
  private int responseId;

  /** Throws TimeoutException if it is not launched by `deadline`. */
  Application(Configuration conf, YarnClient yarn, Path scratch, long deadline) throws Exception {
    ApplicationSubmissionContext context = yarn.createApplication().getApplicationSubmissionContext();
    context.setApplicationName("clustersmoke: a container on every node");
    context.setApplicationTags(new HashSet<>(conf.getTrimmedStringCollection("mapreduce.job.tags")));
    context.setQueue(conf.get("mapreduce.job.queuename", "default"));
    courier = UserGroupInformation.isSecurityEnabled() ? new Courier(conf, scratch) : null;
    tokens = tokens(conf, scratch);
    ContainerLaunchContext launch = launchContext();
    if (courier != null) {
      courier.describe(launch);
      context.setResource(Resource.newInstance(384, 1));
    }
    context.setUnmanagedAM(courier == null);
    context.setAMContainerSpec(launch);
    id = yarn.submitApplication(context);
    Token<?> token;
    while ((token = masterToken(yarn)) == null) {
      if (System.currentTimeMillis() > deadline) {
        yarn.killApplication(id);
        throw new TimeoutException();
      }
      Thread.sleep(200);
    }
    token.setService(ClientRMProxy.getAMRMTokenService(conf));
    UserGroupInformation.getCurrentUser().addToken(token);
    scheduler = ClientRMProxy.createRMProxy(conf, ApplicationMasterProtocol.class);
    scheduler.registerApplicationMaster(RegisterApplicationMasterRequest.newInstance("", -1, ""));
  }

  ContainerLaunchContext launchContext() {
    ContainerLaunchContext launch = Records.newRecord(ContainerLaunchContext.class);
    launch.setTokens(ByteBuffer.wrap(tokens));
    return launch;
  }

  /** With Kerberos, a NodeManager needs the user's token to store the logs. The ResourceManager cancels it. */
  private static byte[] tokens(Configuration conf, Path scratch) throws IOException {
    Credentials credentials = new Credentials();
    if (UserGroupInformation.isSecurityEnabled()) {
      for (Path path : new Path[] {scratch, new Path(conf.get(YarnConfiguration.NM_REMOTE_APP_LOG_DIR, "/"))}) {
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
    if (courier != null) {
      courier.dismiss();
    }
  }

  /** Null until the ResourceManager has launched the application. */
  private Token<?> masterToken(YarnClient yarn) throws Exception {
    ApplicationReport report = yarn.getApplicationReport(id);
    if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
      throw new IllegalStateException(report.getDiagnostics());
    }
    if (courier != null) {
      return courier.token();
    }
    boolean isLaunched = report.getAMRMToken() != null
        && yarn.getApplicationAttemptReport(report.getCurrentApplicationAttemptId()).getYarnApplicationAttemptState()
            == YarnApplicationAttemptState.LAUNCHED;
    return isLaunched ? yarn.getAMRMToken(id) : null;
  }
}
