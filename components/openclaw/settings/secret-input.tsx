import clsx from "clsx";
import { Eye, EyeOff } from "lucide-react";
import { useState, type ComponentProps } from "react";
import { IconButton } from "@/components/ui/button";
import { Input } from "@/components/ui/field";

export function SecretInput({ className, ...props }: ComponentProps<"input">) {
  const [shown, setShown] = useState(false);
  return (
    <div className="relative">
      <Input
        type={shown ? "text" : "password"}
        className={clsx("pr-8 font-mono text-[13px] placeholder:font-sans", className)}
        {...props}
      />
      <span className="absolute top-0 right-0">
        <IconButton
          icon={shown ? EyeOff : Eye}
          label={shown ? "Hide what is typed" : "Show what is typed"}
          onClick={() => setShown(!shown)}
        />
      </span>
    </div>
  );
}
