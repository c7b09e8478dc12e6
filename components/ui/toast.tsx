"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { Toast as Radix } from "radix-ui";
import { create } from "zustand";
import { Button, variantClasses } from "./button";
import { TONES } from "./callout";

const MOST_SHOWN = 3;

interface ToastOptions {
  tone?: keyof typeof TONES;
  action?: { label: string; onClick: () => void };
}

interface Toast extends ToastOptions {
  id: number;
  message: string;
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let lastId = 0;

/** Says something briefly, from any event handler. The same message twice shows once. */
export function toast(message: string, options: ToastOptions = {}): void {
  useToasts.setState(({ toasts }) => {
    const others = toasts.filter((shown) => shown.message !== message);
    return { toasts: [...others, { id: ++lastId, message, ...options }].slice(-MOST_SHOWN) };
  });
}

function dismiss(id: number) {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.id !== id) }));
}

export function Toaster() {
  const { toasts } = useToasts();
  return (
    <Radix.Provider swipeDirection="down">
      {toasts.map(({ id, message, tone = "success", action }) => {
        const { icon: Icon, text } = TONES[tone];
        return (
          <Radix.Root
            key={id}
            duration={tone === "success" ? 4000 : 8000}
            onOpenChange={() => dismiss(id)}
            className="floating pointer-events-auto flex items-center gap-2 py-1.5 pr-1.5 pl-3"
          >
            <Icon className={clsx("size-4 shrink-0", text)} />
            <Radix.Description className="wrap-anywhere min-w-0 flex-1">{message}</Radix.Description>
            {action && (
              <Radix.Action asChild altText={action.label}>
                <Button size="sm" onClick={action.onClick}>
                  {action.label}
                </Button>
              </Radix.Action>
            )}
            <Radix.Close aria-label="Dismiss" className={clsx(variantClasses("ghost"), "size-7")}>
              <X className="size-3.5" />
            </Radix.Close>
          </Radix.Root>
        );
      })}
      <Radix.Viewport className="pointer-events-none fixed inset-x-4 bottom-16 z-60 mx-auto flex max-w-md flex-col items-center gap-2 outline-none" />
    </Radix.Provider>
  );
}
