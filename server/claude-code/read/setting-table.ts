// The settings whose wrong type costs the whole file, each tried against Claude Code 2.1.358.
// It forgives a wrong type in its other settings, and in keys that it does not know.

const names = (text: string) => text.trim().split(/\s+/);

export const FLAGS = names(`
  respectGitignore wslInheritsWindowsSettings includeCoAuthoredBy includeGitInstructions disableAllHooks
  disableReplyCheck workflowKeywordTriggerEnabled bashEditDiffEnabled respondToBashCommands
  allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowNestedModelAccessUnderForceLogin
  forceRemoteSettingsRefresh spinnerTipsEnabled clawdFileProgressEnabled keepAwakeWhileWorking
  syntaxHighlightingDisabled sessionTitleUpdatesEnabled terminalTitleFromRename alwaysThinkingEnabled
  fastMode promptSuggestionEnabled emojiCompletionEnabled awaySummaryEnabled showClearContextOnPlanAccept
  prefersReducedMotion doneMeansMerged totalTokensReminderAfterUserTurn autoMemoryEnabled autoDreamEnabled
  showThinkingSummaries verbose autoCompactEnabled precomputeCompactionEnabled idleCompaction
  switchModelsOnFlag autoScrollEnabled wheelScrollAccelerationEnabled showTurnDuration showMessageTimestamps
  terminalProgressBarEnabled todoFeatureEnabled inputNeededNotifEnabled agentPushNotifEnabled voiceEnabled
  permissions.blockReadsOutsideWorkingDirectories permissions.blockWritesOutsideWorkingDirectories
  permissions.denyInsteadOfPrompting permissions.webFetchAllowRulesSkipAsk statusLine.hideVimModeIndicator
  sandbox.enabled sandbox.failIfUnavailable sandbox.autoAllowBashIfSandboxed sandbox.allowUnsandboxedCommands
  sandbox.enableWeakerNestedSandbox sandbox.allowNestedUserNamespaces sandbox.allowNewRepositories
  sandbox.enableWeakerNetworkIsolation sandbox.allowAppleEvents sandbox.allowManagedExcludedCommandsOnly
  voice.enabled voice.autoSubmit autoMode.classifyAllShell
`);

export const FLAGS_OR_NULL = names(`
  syncClaudeAiSkills syncClaudeAiPlugins enforceAvailableModels enableAllProjectMcpServers
  disableClaudeAiConnectors disableBundledSkills disableAgentView disableRemoteControl disableWorkflows
  disableArtifact enableArtifact enableWorkflows disableSkillShellExecution disableWindowsBashCommandSplit
  allowManagedHooksOnly allowManagedPermissionRulesOnly allowManagedMcpServersOnly disableLocalMcpServers
  disableCommandPluginSources disableSideloadFlags skipWebFetchPreflight fastModePerSessionOptIn
  responseComparisonEnabled channelsEnabled skipDangerousModePermissionPrompt skipWorkflowUsageWarning
  autoContinueAtUsageLimit fileCheckpointingEnabled remoteControlAtStartup isolatePeerMachines
  autoUploadSessions skipAutoPermissionPrompt useAutoModeDuringPlan
`);

export const TEXTS = names(`
  $schema apiKeyHelper customHeadersHelper proxyAuthHelper awsCredentialExport awsAuthRefresh gcpAuthRefresh
  processWrapper attributionProject model modelCatalogUrl modelCatalogPublicKey prUrlTemplate
  otelHeadersHelper outputStyle language advisorModel agent minimumVersion requiredMinimumVersion
  requiredMaximumVersion downloadsMirrorUrl plansDirectory timeFormat timeZone autoMemoryDirectory claudeMd
  pluginTrustMessage fileSuggestion.command statusLine.command remote.defaultEnvironmentId
`);

export const LISTS_OF_TEXTS = names(`
  fallbackModel availableModels allowedHttpHookUrls httpHookAllowedEnvVars pluginSuggestionMarketplaces
  companyAnnouncements claudeMdExcludes permissions.additionalDirectories worktree.symlinkDirectories
  worktree.sparsePaths sandbox.excludedCommands spinnerVerbs.verbs autoMode.allow autoMode.soft_deny
  autoMode.hard_deny autoMode.environment
`);

export const ONE_OR_MORE_TEXTS = names("enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID");

export const LISTS = names("permissions.allow permissions.deny permissions.ask");

export const OBJECTS = names(`
  breakReminder quietHours env permissions worktree sandbox remote voice remoteTools autoMode sandbox.network
  sandbox.filesystem sandbox.credentials sandbox.ignoreViolations modelOverrides skillOverrides pluginConfigs
`);

export const CHOICES: Record<string, string[]> = {
  workflowSizeGuideline: ["unrestricted", "small", "medium", "large"],
  defaultShell: ["bash", "powershell"],
  parentSettingsBehavior: ["first-wins", "merge"],
  managedSourcesBehavior: ["first-wins", "merge"],
  autoUpdatesChannel: ["latest", "stable", "rc"],
  tui: ["default", "fullscreen"],
  totalTokensReminder: ["off", "infinite", "fixed", "countdown", "padded-countdown"],
  daemonColdStart: ["transient", "ask"],
  defaultView: ["chat", "transcript"],
  "permissions.defaultMode": [
    "acceptEdits",
    "auto",
    "bypassPermissions",
    "default",
    "dontAsk",
    "manual",
    "plan",
  ],
  "permissions.disableBypassPermissionsMode": ["disable"],
  "permissions.disableAutoMode": ["disable"],
  "worktree.baseRef": ["fresh", "head"],
  "spinnerVerbs.mode": ["append", "replace"],
  "voice.mode": ["hold", "tap"],
};
