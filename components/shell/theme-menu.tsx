"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/icon-button";
import { keepCookie } from "@/components/ui/keep-cookie";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { THEME_COOKIE, type Theme } from "./theme";

const CHOICES = [
  { value: "system", label: "System", icon: Monitor },
  { value: "light", label: "Light", icon: Sun },
  { value: "dark", label: "Dark", icon: Moon },
] as const;

export function ThemeMenu({ initial }: { initial: Theme }) {
  const [theme, setTheme] = useState(initial);

  function choose(next: Theme) {
    setTheme(next);
    document.documentElement.dataset.theme = next;
    keepCookie(THEME_COOKIE, next);
  }

  const icon = CHOICES.find((choice) => choice.value === theme)?.icon ?? Monitor;
  return (
    <Menu trigger={<IconButton label="Theme" icon={icon} />}>
      <MenuChoices value={theme} onChange={choose} choices={CHOICES} />
    </Menu>
  );
}
