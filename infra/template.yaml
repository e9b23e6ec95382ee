AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Not Alone, the bluffing card game, as a Telegram bot

Parameters:
  BotToken:
    Type: String
    NoEcho: true
    Description: The token from @BotFather. Spaces, quotes and a "bot" prefix are ignored.
    AllowedPattern: '[\s\S]*[0-9]\s*:\s*[A-Za-z0-9_-][\s\S]*'
    ConstraintDescription: is not a bot token. Copy it from @BotFather; it looks like 123456:ABC-def.
  AlarmEmail:
    Type: String
    Default: ""
    Description: Optional. Where alarms go.
    AllowedPattern: '^$|^[^@\s]+@[^@\s]+$'
    ConstraintDescription: must be one e-mail address, or empty.
  AllowedChats:
    Type: String
    Default: ""
    Description: Optional. Ids of the chats that may play, separated by commas. Empty allows every chat.
    AllowedPattern: '^[, ]*(-?[0-9]+([, ]+-?[0-9]+)*[, ]*)?$'
    ConstraintDescription: must be chat ids separated by commas, such as -1001234567890,42.
  MaxConcurrency:
    Type: String
    Default: "0"
    Description: Optional. How many copies of each function may run at once. 0 sets no cap.
    AllowedPattern: '^(0|[2-9]|[1-9][0-9]{1,2})$'
    ConstraintDescription: must be 0 for no cap, or from 2 to 999.
  LogRetentionDays:
    Type: Number
    Default: 14
    AllowedValues: [1, 3, 7, 14, 30, 90, 365]
    Description: How long logs are kept.
  MemorySize:
    Type: Number
    # Lambda shares out processor time by memory, and this size is one whole core.
    Default: 1769
    MinValue: 512
    MaxValue: 3008
    Description: Optional. Memory of each function, in MB. Some new AWS accounts allow no more than 512.
  GamesPerDay:
    Type: String
    Default: "1000"
    Description: Optional. How many games may be opened in a day. One person may open a tenth. 0 sets no limit.
    AllowedPattern: '^[0-9]{1,9}$'
    ConstraintDescription: must be a whole number of games, or 0 for no limit.

Rules:
  RegionHasFunctionUrls:
    Assertions:
      - AssertDescription: >-
          This region has no Lambda Function URLs, which the bot needs. Run `sam deploy --guided` again and
          choose eu-central-1 (Frankfurt), which is near Telegram's servers.
        # `make test-deploy` compares this list with cfn-lint's regional schemas.
        Assert: !Not
          - Fn::Contains:
              - [ap-east-2, ap-south-2, ap-southeast-4, ap-southeast-5, ap-southeast-6, ap-southeast-7,
                 ca-west-1, cn-northwest-1, eu-central-2, il-central-1, me-central-1, mx-central-1,
                 us-gov-east-1, us-gov-west-1]
              - !Ref AWS::Region

Conditions:
  HasEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  HasCap: !Not [!Equals [!Ref MaxConcurrency, "0"]]

Globals:
  Function:
    CodeUri: ..
    Runtime: python3.13
    Architectures: [arm64]
    MemorySize: !Ref MemorySize
    # Leases and safety wake-ups count on this figure: see handlers.limits.FUNCTION_TIMEOUT.
    Timeout: 30
    Environment:
      Variables:
        POWERTOOLS_METRICS_NAMESPACE: NotAlone
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName

Resources:
  # --- State ---

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  WakeupQueue:
    Type: AWS::SQS::Queue
    Properties:
      # Twice the function's time-out, not the usual six times: players are waiting for the retry.
      VisibilityTimeout: 60
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeadLetterQueue.Arn
        maxReceiveCount: 10

  DeadLetterQueue:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600
      SqsManagedSseEnabled: true

  TokenSecret:
    Type: AWS::SecretsManager::Secret
    Properties:
      Description: The Telegram bot's token. Change it with `sam deploy --guided`, not here.
      SecretString: !Ref BotToken

  # --- Updates from Telegram ---

  WebhookFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Handler: handlers.webhook.handler
      Role: !GetAtt WebhookRole.Arn
      LoggingConfig: {LogGroup: !Ref WebhookLogs}
      # Telegram cannot sign AWS requests. The handler checks Telegram's secret header instead.
      FunctionUrlConfig: {AuthType: NONE}
      ReservedConcurrentExecutions: !If [HasCap, !Ref MaxConcurrency, !Ref AWS::NoValue]
      Environment:
        Variables:
          TABLE_NAME: !Ref Table
          QUEUE_URL: !Ref WakeupQueue
          BOT_TOKEN_SECRET_ARN: !Ref TokenSecret
          ALLOWED_CHATS: !Ref AllowedChats
          GAMES_PER_DAY: !Ref GamesPerDay

  WebhookLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  # The roles are written out because SAM's own would allow every log group and every queue.
  WebhookRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns: [!Ref PlayPolicy]
      Policies:
        - PolicyName: own
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt WebhookLogs.Arn

  PlayPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: ["dynamodb:GetItem", "dynamodb:PutItem"], Resource: !GetAtt Table.Arn}
          - {Effect: Allow, Action: "sqs:SendMessage", Resource: !GetAtt WakeupQueue.Arn}
          - {Effect: Allow, Action: "secretsmanager:GetSecretValue", Resource: !GetAtt TokenSecret.Id}

  # --- Deadlines and retries ---

  WakeupFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Handler: handlers.wakeup.handler
      Role: !GetAtt WakeupRole.Arn
      LoggingConfig: {LogGroup: !Ref WakeupLogs}
      # Each wake-up sets the next, and Lambda would cut that chain after 16. The code bounds it itself.
      RecursiveLoop: Allow
      Environment:
        Variables:
          TABLE_NAME: !Ref Table
          QUEUE_URL: !Ref WakeupQueue
          BOT_TOKEN_SECRET_ARN: !Ref TokenSecret
          ALLOWED_CHATS: !Ref AllowedChats
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt WakeupQueue.Arn
            BatchSize: 5
            FunctionResponseTypes: [ReportBatchItemFailures]
            # Capped here, not on the function, where each throttled try would count towards a dead letter.
            ScalingConfig: !If [HasCap, {MaximumConcurrency: !Ref MaxConcurrency}, !Ref AWS::NoValue]

  WakeupLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  WakeupRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      ManagedPolicyArns: [!Ref PlayPolicy]
      Policies:
        - PolicyName: own
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt WakeupLogs.Arn
              - Effect: Allow
                Action: ["sqs:ReceiveMessage", "sqs:DeleteMessage", "sqs:GetQueueAttributes"]
                Resource: !GetAtt WakeupQueue.Arn

  # --- Telling Telegram about the stack ---

  Registration:
    Type: Custom::TelegramWebhook
    # Telegram starts sending at once, so the URL must be open and the queue served by then.
    DependsOn:
      - WebhookFunctionUrlPublicPermissions
      - WebhookFunctionURLInvokeAllowPublicAccess
      - WakeupFunctionQueue
    Properties:
      ServiceToken: !GetAtt RegisterFunction.Arn
      ServiceTimeout: 120
      # CloudFormation calls the function again only when one of these changes.
      BotToken: !Ref BotToken
      WebhookUrl: !GetAtt WebhookFunctionUrl.FunctionUrl
      MaxConcurrency: !Ref MaxConcurrency
      # A digest of the menus and the kinds of update. A test gives the new value when they change.
      Revision: r231f74b0

  RegisterFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      Handler: handlers.register.handler
      Role: !GetAtt RegisterRole.Arn
      LoggingConfig: {LogGroup: !Ref RegisterLogs}
      Timeout: 90

  RegisterLogs:
    Type: AWS::Logs::LogGroup
    Properties: {RetentionInDays: !Ref LogRetentionDays}

  RegisterRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: own
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !GetAtt RegisterLogs.Arn
              - {Effect: Allow, Action: "cloudformation:DescribeStacks", Resource: !Ref AWS::StackId}

  # --- Alarms ---

  AlarmTopic:
    Type: AWS::SNS::Topic
    Condition: HasEmail

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasEmail
    Properties: {TopicArn: !Ref AlarmTopic, Protocol: email, Endpoint: !Ref AlarmEmail}

  WebhookErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The webhook function crashed or timed out. Run `not-alone doctor` and read its logs.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref WebhookFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: !If [HasEmail, [!Ref AlarmTopic], !Ref AWS::NoValue]

  WakeupErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The wake-up function crashed or timed out, so deadlines may be late. Read its logs.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref WakeupFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: !If [HasEmail, [!Ref AlarmTopic], !Ref AWS::NoValue]

  # A passing fault gets 503 and a retry, which Lambda does not count as an error. One alone is no news.
  FaultsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Updates or wake-ups keep failing. Run `not-alone doctor` and read the logs.
      Namespace: NotAlone
      MetricName: Faults
      Dimensions: [{Name: service, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 3
      TreatMissingData: notBreaching
      AlarmActions: !If [HasEmail, [!Ref AlarmTopic], !Ref AWS::NoValue]

  DailyLimitAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: >-
        A new game was refused, because the bot or one person has reached the day's limit.
        Run `not-alone usage`, and then raise GamesPerDay or set AllowedChats.
      Namespace: NotAlone
      MetricName: GamesRefused
      Dimensions: [{Name: service, Value: !Ref "AWS::StackName"}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: !If [HasEmail, [!Ref AlarmTopic], !Ref AWS::NoValue]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A wake-up failed ten times. Its game waits until a player taps. Read the wake-up logs.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetterQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 1
      TreatMissingData: notBreaching
      AlarmActions: !If [HasEmail, [!Ref AlarmTopic], !Ref AWS::NoValue]

Outputs:
  AddToGroup:
    Description: Open this link to add the bot to a group, then send /new there.
    Value: !GetAtt Registration.AddToGroup
  PlayAlone:
    Description: Open this link to play against the computer.
    Value: !GetAtt Registration.PlayAlone
  WebhookUrl:
    Description: Where Telegram sends updates.
    Value: !GetAtt WebhookFunctionUrl.FunctionUrl
  TableName:
    Description: The table of games and records. It stays when the stack is deleted.
    Value: !Ref Table
  DeadLetterQueueArn:
    Description: Wake-ups that kept failing.
    Value: !GetAtt DeadLetterQueue.Arn
