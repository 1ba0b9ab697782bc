/** Claude Code's own tools, the most used first. Which of them a session has depends on its platform and settings. */
export const TOOL_NAMES: readonly string[] = [
  ...["Bash", "Edit", "Write", "Read", "Glob", "Grep", "WebFetch", "WebSearch", "Agent", "Skill"],
  ...["NotebookEdit", "PowerShell", "TodoWrite", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode"],
  ...["TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TaskStop", "TaskOutput", "Monitor", "LSP"],
  ...["EnterWorktree", "ExitWorktree", "CronCreate", "CronDelete", "CronList", "ScheduleWakeup"],
  ...["ListAgents", "SendMessage", "ToolSearch", "Workflow", "ReportFindings", "PushNotification"],
  ...["RemoteTrigger", "Artifact", "ListMcpResourcesTool", "ReadMcpResourceTool", "StructuredOutput"],
  ...["ReadMcpResourceDirTool", "SendUserMessage", "SetGoal", "SubagentHandback", "WaitForMcpServers"],
  ...[
    "ClaudeDesign",
    "EndConversation",
    "OfferChromeSetup",
    "Projects",
    "propose_skills",
    "ReadNotifications",
  ],
  ...["SendFeedback", "SendUserFile", "ShareOnboardingGuide", "ShowOnboardingRolePicker"],
];

/** Former names that a matcher may still use, each with the tool's name of today. */
export const FORMER_TOOL_NAMES: ReadonlyMap<string, string> = new Map([
  ["Task", "Agent"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
  ["ListPeers", "ListAgents"],
  ["Brief", "SendUserMessage"],
  ["ListMcpResources", "ListMcpResourcesTool"],
  ["ReadMcpResource", "ReadMcpResourceTool"],
  ["ReadMcpResourceDir", "ReadMcpResourceDirTool"],
  ["ProposeGoal", "SetGoal"],
]);
